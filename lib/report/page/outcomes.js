// What a mutant can do to a test, and how each outcome is drawn: with a shape of its own as well as a colour.

/** @typedef {'unknown' | 'same' | 'changed' | 'broken' | 'closer' | 'fixed'} Outcome */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/**
 * The most telling first. `band` is the part of a cell's height that is filled, which shows however narrow the cell.
 * @type {Record<Outcome, {label: string, band: [number, number]}>}
 */
const OUTCOMES = {
  fixed: { label: 'fixed', band: [0, 1] },
  closer: { label: 'closer to right', band: [0.5, 1] },
  broken: { label: 'broken', band: [0, 1] },
  changed: { label: 'changed, still failing', band: [0.35, 0.65] },
  same: { label: 'no change', band: [0, 1] },
  unknown: { label: 'not run', band: [0, 0] },
};
const OUTCOME_NAMES = /** @type {Outcome[]} */ (Object.keys(OUTCOMES));

/**
 * @param {string} mark A character of `Mutant.kills`.
 * @param {boolean} fails Whether the test fails without the mutant.
 * @returns {Outcome}
 */
function outcomeOf(mark, fails) {
  if (mark === 'x') return fails ? 'changed' : 'broken';
  if (mark === 'f') return 'fixed';
  if (mark === 'c') return 'closer';
  return mark === '.' ? 'same' : 'unknown';
}

/**
 * The indices of the tests with each outcome.
 * @param {Mutant} mutant
 * @param {Model} model
 */
function testsByOutcome({ kills }, { tests }) {
  /** @type {Record<Outcome, number[]>} */
  const found = { fixed: [], closer: [], broken: [], changed: [], same: [], unknown: [] };
  tests.forEach(({ fails }, test) => found[outcomeOf(kills[test], fails)].push(test));
  return found;
}

/**
 * A line's mutants with their outcomes, the most helpful first.
 * @param {Model} model
 * @param {Place} place
 */
function judgedMutants(model, place) {
  const judged = model.evidenceAt(place).mutants.map((mutant) => ({ mutant, tests: testsByOutcome(mutant, model) }));
  return judged.sort(
    ({ tests: a }, { tests: b }) =>
      b.fixed.length - a.fixed.length ||
      b.closer.length - a.closer.length ||
      a.broken.length - b.broken.length ||
      a.unknown.length - b.unknown.length,
  );
}

/**
 * Draws in the current fill colour. Only passing tests break and only failing ones get fixed, so where cells are too
 * narrow for a cross, their column still tells the two apart.
 * @param {CanvasRenderingContext2D} pen
 * @param {Outcome} outcome
 * @param {Box} box
 */
function drawOutcome(pen, outcome, { x, y, width, height }) {
  if (outcome === 'broken' && width >= 5) {
    const reach = Math.min(width, height) / 2 - 0.75;
    const [middleX, middleY] = [x + width / 2, y + height / 2];
    pen.strokeStyle = pen.fillStyle;
    pen.lineWidth = 1.75;
    pen.beginPath();
    for (const slope of [reach, -reach]) {
      pen.moveTo(middleX - reach, middleY - slope);
      pen.lineTo(middleX + reach, middleY + slope);
    }
    pen.stroke();
  } else {
    const [from, to] = OUTCOMES[outcome].band;
    pen.fillRect(x, y + from * height, width, (to - from) * height);
  }
}

/**
 * Sizes and clears a canvas, for drawing in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
function penFor(canvas, width, height) {
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  canvas.style.width = `${width}px`;
  canvas.style.height = `${height}px`;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

/** @param {Palette} palette */
function legendItems(palette) {
  return OUTCOME_NAMES.map((outcome) => {
    const swatch = el('canvas');
    const pen = penFor(swatch, 12, 12);
    pen.fillStyle = palette[outcome];
    drawOutcome(pen, outcome, { x: 0, y: 0, width: 12, height: 12 });
    return el('li', '', ornament(swatch), OUTCOMES[outcome].label);
  });
}
