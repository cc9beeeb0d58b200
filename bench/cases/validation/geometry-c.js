// A drawing board of named polygons. Each command makes, changes or measures one.
function runBoard(commands) {
  const shapes = [];
  const answers = [];
  for (const command of commands) {
    answers.push(execute(shapes, command));
  }
  return answers;
}

function execute(shapes, command) {
  if (command.op === 'polygon') {
    const points = [];
    for (const pair of command.points) {
      points.push({ x: pair[0], y: pair[1] });
    }
    return store(shapes, command.name, points);
  }
  if (command.op === 'regular') {
    return store(shapes, command.name, regular(command.x, command.y, command.radius, command.sides));
  }
  const shape = findShape(shapes, command.name);
  if (shape === null) {
    return 'unknown shape';
  }
  if (command.op === 'move') {
    return store(shapes, shape.name, translate(shape.points, command.dx, command.dy));
  } else if (command.op === 'rotate') {
    return store(shapes, shape.name, rotate(shape.points, command.degrees, command.pivot));
  } else if (command.op === 'hull') {
    return store(shapes, shape.name, convexHull(shape.points));
  } else if (command.op === 'simplify') {
    return store(shapes, shape.name, simplify(shape.points, command.tolerance));
  } else if (command.op === 'measure') {
    return measure(shape.points);
  } else if (command.op === 'bounds') {
    return bounds(shape.points);
  } else if (command.op === 'locate') {
    return locate(shape.points, { x: command.x, y: command.y });
  } else if (command.op === 'distance') {
    return round(distanceToOutline(shape.points, { x: command.x, y: command.y }));
  } else if (command.op === 'overlap') {
    return overlap(shape, findShape(shapes, command.other));
  }
  return 'unknown command';
}

function findShape(shapes, name) {
  for (const shape of shapes) {
    if (shape.name === name) {
      return shape;
    }
  }
  return null;
}

// Shapes are kept counter-clockwise.
function store(shapes, name, points) {
  if (points.length < 3 || nearZero(signedArea(points))) {
    return 'degenerate';
  }
  if (signedArea(points) < 0) {
    points.reverse();
  }
  const existing = findShape(shapes, name);
  if (existing === null) {
    shapes.push({ name, points });
  } else {
    existing.points = points;
  }
  return points.length;
}

function nearZero(value) {
  return Math.abs(value) < 1e-9;
}

function round(value) {
  return nearZero(value) ? 0 : Math.round(value * 10000) / 10000;
}

function cross(origin, a, b) {
  return (a.x - origin.x) * (b.y - origin.y) - (a.y - origin.y) * (b.x - origin.x);
}

function distance(a, b) {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

function regular(x, y, radius, sides) {
  const points = [];
  for (let i = 0; i < Math.min(sides, 64); i++) {
    const angle = 2 * Math.PI * i / sides;
    points.push({ x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) });
  }
  return points;
}

function translate(points, dx, dy) {
  const moved = [];
  for (const p of points) {
    moved.push({ x: p.x + dx, y: p.y + dy });
  }
  return moved;
}

// Turns about the pivot, or about the centroid when there is none.
function rotate(points, degrees, pivot) {
  const centre = pivot ? { x: pivot[0], y: pivot[1] } : centroid(points);
  const sin = Math.sin(degrees * Math.PI / 180);
  const cos = Math.cos(degrees * Math.PI / 180);
  const turned = [];
  for (const p of translate(points, -centre.x, -centre.y)) {
    turned.push({ x: p.x * cos - p.y * sin, y: p.x * sin + p.y * cos });
  }
  return translate(turned, centre.x, centre.y);
}

function signedArea(points) {
  let twice = 0;
  for (let i = 0; i < points.length; i++) {
    const next = points[(i + 1) % points.length];
    twice += points[i].x * next.y - next.x * points[i].y;
  }
  return twice / 2;
}

function centroid(points) {
  let x = 0;
  let y = 0;
  for (let i = 0; i < points.length; i++) {
    const a = points[i];
    const b = points[(i + 1) % points.length];
    const weight = a.x * b.y - b.x * a.y;
    x += (a.x + b.x) * weight;
    y += (a.y + b.y) * weight;
  }
  const divisor = 6 * signedArea(points);
  return { x: x / divisor, y: y / divisor };
}

function isConvex(points) {
  const n = points.length;
  for (let i = 0; i < n; i++) {
    const turn = cross(points[i], points[(i + 1) % n], points[(i + 2) % n]);
    if (turn < 0 && !nearZero(turn)) {
      return false;
    }
  }
  return true;
}

function measure(points) {
  let perimeter = 0;
  let previous = points[points.length - 1];
  for (const p of points) {
    perimeter += distance(previous, p);
    previous = p;
  }
  const centre = centroid(points);
  return {
    area: round(signedArea(points)),
    perimeter: round(perimeter),
    centre: [round(centre.x), round(centre.y)],
    convex: isConvex(points),
  };
}

function bounds(points) {
  const box = { left: Infinity, bottom: Infinity, right: -Infinity, top: -Infinity };
  for (const p of points) {
    box.left = Math.min(box.left, p.x);
    box.right = Math.max(box.right, p.x);
    box.bottom = Math.min(box.bottom, p.y);
    box.top = Math.max(box.top, p.y);
  }
  return [round(box.left), round(box.bottom), round(box.right), round(box.top)];
}

function distanceToSegment(p, a, b) {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const squared = dx * dx + dy * dy;
  if (nearZero(squared)) {
    return distance(p, a);
  }
  const along = ((p.x - a.x) * dx + (p.y - a.y) * dy) / squared;
  const t = Math.max(0, Math.min(1, along));
  return distance(p, { x: a.x + t * dx, y: a.y + t * dy });
}

function distanceToOutline(points, p) {
  let best = Infinity;
  for (let i = 0; i < points.length; i++) {
    best = Math.min(best, distanceToSegment(p, points[i], points[(i + 1) % points.length]));
  }
  return best;
}

function locate(points, p) {
  if (nearZero(distanceToOutline(points, p))) {
    return 'boundary';
  }
  let inside = false;
  let a = points[points.length - 1];
  for (const b of points) {
    if ((a.y > p.y) !== (b.y > p.y)) {
      const crossing = a.x + (p.y - a.y) * (b.x - a.x) / (b.y - a.y);
      if (p.x < crossing) {
        inside = !inside;
      }
    }
    a = b;
  }
  return inside ? 'inside' : 'outside';
}

function comesBefore(a, b) {
  return a.x < b.x || (a.x === b.x && a.y < b.y);
}

function sortPoints(points) {
  const sorted = [];
  for (const p of points) {
    let at = sorted.length;
    while (at > 0 && comesBefore(p, sorted[at - 1])) {
      at--;
    }
    sorted.splice(at, 0, p);
  }
  return sorted;
}

function halfHull(sorted) {
  const chain = [];
  for (const p of sorted) {
    while (chain.length >= 2 && cross(chain[chain.length - 2], chain[chain.length - 1], p) <= 1e-9) {
      chain.pop();
    }
    chain.push(p);
  }
  chain.pop();
  return chain;
}

function convexHull(points) {
  const sorted = sortPoints(points);
  const lower = halfHull(sorted);
  return lower.concat(halfHull(sorted.reverse()));
}

// Removes, one at a time, the vertex that matters least.
function simplify(points, tolerance) {
  const kept = points.slice();
  while (kept.length > 3) {
    const n = kept.length;
    let flattest = -1;
    let least = tolerance;
    for (let i = 0; i < n; i++) {
      const offset = distanceToSegment(kept[i], kept[(i + n - 1) % n], kept[(i + 1) % n]);
      if (offset < least) {
        least = offset;
        flattest = i;
      }
    }
    if (flattest <= 0) {
      break;
    }
    kept.splice(flattest, 1);
  }
  return kept;
}

// Keeps the part of a polygon on the left of the line from a to b.
function clipToLine(points, a, b) {
  const result = [];
  for (let i = 0; i < points.length; i++) {
    const from = points[i];
    const to = points[(i + 1) % points.length];
    const fromSide = cross(a, b, from);
    const toSide = cross(a, b, to);
    if (fromSide >= 0) {
      result.push(from);
    }
    if (fromSide * toSide < 0) {
      const t = fromSide / (fromSide - toSide);
      result.push({ x: from.x + t * (to.x - from.x), y: from.y + t * (to.y - from.y) });
    }
  }
  return result;
}

function overlap(first, second) {
  if (second === null) {
    return 'unknown shape';
  }
  let subject = first.points;
  let mask = second.points;
  if (!isConvex(mask)) {
    subject = second.points;
    mask = first.points;
  }
  if (!isConvex(mask)) {
    return 'neither is convex';
  }
  for (let i = 0; i < mask.length; i++) {
    subject = clipToLine(subject, mask[i], mask[(i + 1) % mask.length]);
  }
  const shared = Math.abs(signedArea(subject));
  const union = signedArea(first.points) + signedArea(second.points) - shared;
  return { area: round(shared), ratio: round(shared / union) };
}
