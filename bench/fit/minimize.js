// L-BFGS with a backtracking line search (Nocedal and Wright, Numerical Optimization, chapter 7).
'use strict';

const MEMORY = 10;
const MAX_STEPS = 200;
const TOLERANCE = 1e-7;
const SUFFICIENT_DECREASE = 1e-4;

const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const plus = (a, factor, b) => a.map((value, i) => value + factor * b[i]);

/** @param {number[]} gradient @param {{s: number[], y: number[]}[]} history the newest first */
function directionOf(gradient, history) {
  let direction = gradient;
  const alphas = history.map(({ s, y }) => {
    const alpha = dot(s, direction) / dot(s, y);
    direction = plus(direction, -alpha, y);
    return alpha;
  });
  const scale = history.length > 0 ? dot(history[0].s, history[0].y) / dot(history[0].y, history[0].y) : 1 / Math.max(1, Math.hypot(...gradient));
  direction = direction.map((value) => scale * value);
  for (const [i, { s, y }] of [...history.entries()].reverse()) direction = plus(direction, alphas[i] - dot(y, direction) / dot(s, y), s);
  return direction;
}

/** @param {(point: number[]) => {loss: number, gradient: number[]}} evaluate @param {number[]} start @returns {number[]} */
function minimize(evaluate, start) {
  const at = (point) => ({ point, ...evaluate(point) });
  let history = [];
  let now = at(start);
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const direction = directionOf(now.gradient, history);
    let size = 1;
    let next = at(plus(now.point, -size, direction));
    while (size > TOLERANCE && !(next.loss <= now.loss - SUFFICIENT_DECREASE * size * dot(direction, now.gradient))) {
      size /= 2;
      next = at(plus(now.point, -size, direction));
    }
    if (!(now.loss - next.loss > TOLERANCE * now.loss)) break;
    const change = { s: plus(next.point, -1, now.point), y: plus(next.gradient, -1, now.gradient) };
    if (dot(change.s, change.y) > 0) history = [change, ...history].slice(0, MEMORY);
    now = next;
  }
  return now.point;
}

module.exports = { minimize };
