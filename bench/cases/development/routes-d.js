// A directed, weighted network of depots. A command is an array: its name, then its arguments.
function runNetwork(commands) {
  const graph = { names: [], edges: [] };
  const results = [];
  for (const command of commands) {
    results.push(dispatch(graph, command[0], command.slice(1)));
  }
  return results;
}

function dispatch(graph, name, args) {
  if (name === 'link') {
    return link(graph, args[0], args[1], args[2], args[3]);
  }
  if (name === 'order') {
    return topologicalOrder(graph);
  }
  if (name === 'critical') {
    return criticalPath(graph);
  }
  if (name === 'islands') {
    return islands(graph);
  }
  const from = graph.names.indexOf(args[0]);
  if (from < 0) {
    return 'unknown depot';
  }
  if (name === 'within') {
    return within(graph, from, args[1]);
  }
  if (name === 'degree') {
    return { out: graph.edges[from].length, in: inDegrees(graph)[from] };
  }
  const to = graph.names.indexOf(args[1]);
  if (to < 0) {
    return 'unknown depot';
  }
  if (name === 'unlink') {
    return unlink(graph, from, to);
  }
  if (name === 'route') {
    return route(graph, from, to, args[2]);
  }
  if (name === 'hops') {
    return fewestHops(graph, from, to);
  }
  return 'unknown command';
}

function filled(length, value) {
  const list = [];
  for (let i = 0; i < length; i++) {
    list.push(value);
  }
  return list;
}

function depot(graph, name) {
  const known = graph.names.indexOf(name);
  if (known >= 0) {
    return known;
  }
  graph.names.push(name);
  graph.edges.push([]);
  return graph.names.length - 1;
}

function namesOf(graph, nodes) {
  const names = [];
  for (const node of nodes) {
    names.push(graph.names[node]);
  }
  return names;
}

function setEdge(graph, from, to, cost) {
  for (const edge of graph.edges[from]) {
    if (edge.to === to) {
      edge.cost = cost;
      return 'updated';
    }
  }
  graph.edges[from].push({ to, cost });
  return 'added';
}

function link(graph, source, target, cost, bothWays) {
  if (source === target || typeof cost !== 'number' || cost < 0) {
    return 'invalid link';
  }
  const from = depot(graph, source);
  const to = depot(graph, target);
  if (bothWays) {
    setEdge(graph, to, from, cost);
  }
  return setEdge(graph, from, to, cost);
}

function unlink(graph, from, to) {
  const edges = graph.edges[from];
  for (let i = 0; i < edges.length; i++) {
    if (edges[i].to === to) {
      edges.splice(i);
      return 'removed';
    }
  }
  return 'no such link';
}

function heapPush(heap, entry) {
  let at = heap.length;
  heap.push(entry);
  while (at > 0) {
    const parent = Math.floor((at - 1) / 2);
    if (heap[parent].cost <= entry.cost) {
      break;
    }
    heap[at] = heap[parent];
    at = parent;
  }
  heap[at] = entry;
}

function heapPop(heap) {
  const top = heap[0];
  const last = heap.pop();
  if (heap.length === 0) {
    return top;
  }
  let at = 0;
  while (2 * at + 1 < heap.length) {
    let child = 2 * at + 1;
    if (child + 1 < heap.length && heap[child + 1].cost < heap[child].cost) {
      child++;
    }
    if (last.cost <= heap[child].cost) {
      break;
    }
    heap[at] = heap[child];
    at = child;
  }
  heap[at] = last;
  return top;
}

function shortestPaths(graph, from, avoided) {
  const cost = filled(graph.names.length, Infinity);
  const previous = filled(graph.names.length, -1);
  const heap = [{ node: from, cost: 0 }];
  cost[from] = 0;
  while (heap.length > 0) {
    const current = heapPop(heap);
    if (current.cost > cost[current.node]) {
      continue;
    }
    for (const edge of graph.edges[current.node]) {
      const total = current.cost + edge.cost;
      if (total < cost[edge.to] && !avoided.includes(graph.names[edge.to])) {
        cost[edge.to] = total;
        previous[edge.to] = current.node;
        heapPush(heap, { node: edge.to, cost: total });
      }
    }
  }
  return { cost, previous };
}

function walkBack(previous, end) {
  const path = [];
  for (let node = end; node >= 0; node = previous[node]) {
    path.push(node);
  }
  return path.reverse();
}

function route(graph, from, to, avoided) {
  const tree = shortestPaths(graph, from, avoided || []);
  if (tree.cost[to] === Infinity) {
    return 'unreachable';
  }
  return { cost: tree.cost[to], via: namesOf(graph, walkBack(tree.previous, to)) };
}

function within(graph, from, budget) {
  const tree = shortestPaths(graph, from, []);
  const near = [];
  for (let node = 0; node < graph.names.length; node++) {
    if (node !== from && tree.cost[node] <= budget) {
      near.push(graph.names[node]);
    }
  }
  return near.sort();
}

function fewestHops(graph, from, to) {
  const hops = filled(graph.names.length, -1);
  const queue = [from];
  hops[from] = 0;
  while (queue.length > 0) {
    const node = queue.shift();
    if (node === to) {
      return hops[node];
    }
    for (const edge of graph.edges[node]) {
      if (hops[edge.to] < 0) {
        hops[edge.to] = hops[node] + 1;
        queue.push(edge.to);
      }
    }
  }
  return 'unreachable';
}

function inDegrees(graph) {
  const degrees = filled(graph.names.length, 0);
  for (const edges of graph.edges) {
    for (const edge of edges) {
      degrees[edge.to]++;
    }
  }
  return degrees;
}

function sortedNodes(graph) {
  const waiting = inDegrees(graph);
  const order = [];
  for (let node = 0; node < waiting.length; node++) {
    if (waiting[node] === 0) {
      order.push(node);
    }
  }
  for (let next = 0; next < order.length; next++) {
    for (const edge of graph.edges[order[next]]) {
      waiting[edge.to]--;
      if (waiting[edge.to] === 0) {
        order.push(edge.to);
      }
    }
  }
  return order.length === waiting.length ? order : null;
}

function topologicalOrder(graph) {
  const order = sortedNodes(graph);
  return order === null ? 'cycle' : namesOf(graph, order);
}

// The most expensive chain of links in a network without cycles.
function criticalPath(graph) {
  const order = sortedNodes(graph);
  if (order === null || order.length === 0) {
    return 'none';
  }
  const longest = filled(order.length, 0);
  const previous = filled(order.length, -1);
  let end = order[0];
  for (const node of order) {
    if (longest[node] > longest[end]) {
      end = node;
    }
    for (const edge of graph.edges[node]) {
      if (longest[node] + edge.cost > longest[edge.to]) {
        longest[edge.to] = longest[node] + edge.cost;
        previous[edge.to] = node;
      }
    }
  }
  return { cost: longest[end], via: namesOf(graph, walkBack(previous, end)) };
}

function findRoot(parents, node) {
  let root = node;
  while (parents[root] >= 0) {
    root = parents[root];
  }
  return root;
}

// The sizes of the groups of depots that are joined, whatever the direction.
function islands(graph) {
  const parents = filled(graph.names.length, -1);
  const sizes = filled(graph.names.length, 1);
  for (let node = 0; node < parents.length; node++) {
    for (const edge of graph.edges[node]) {
      const a = findRoot(parents, node);
      const b = findRoot(parents, edge.to);
      if (a !== b) {
        parents[b] = a;
        sizes[a] += sizes[b];
      }
    }
  }
  const result = [];
  for (let node = 0; node < parents.length; node++) {
    if (parents[node] < 0) {
      result.push(sizes[node]);
    }
  }
  return result;
}
