// Chooses a project's tests so that they differ in what they exercise.
'use strict';
const { seeded } = require('../../baseline/generate');
const { candidatesFor } = require('./candidates');

/** @typedef {import('./judge').Test} Test */

const SEED = 1;
const PASSING = 40;
const FAILING = 3;
/** Of the passing tests, how many are pieces of the case's input, unchanged. The others may hold stranger values. */
const UNVARIED = 25;

/**
 * Adds tests to `chosen` until it has `count`. Each is the one that reaches the most lines that the others seldom do,
 * for its length.
 * @param {Test[]} chosen @param {Test[]} candidates @param {number} count
 */
function extend(chosen, candidates, count) {
  const reached = [];
  const note = (test) => test.lines.forEach((line) => (reached[line] = (reached[line] ?? 0) + 1));
  const pool = [...new Set(candidates)].filter((test) => !chosen.includes(test))
    .map((test) => ({ test, cost: Math.sqrt(JSON.stringify(test.input).length + 200) }));
  const worthOf = ({ test, cost }) => test.lines.reduce((worth, line) => worth + 1 / (1 + (reached[line] ?? 0)) ** 2, 0) / cost;
  const all = [...chosen];
  all.forEach(note);
  while (all.length < count && pool.length > 0) {
    const worths = pool.map(worthOf);
    const [{ test }] = pool.splice(worths.indexOf(Math.max(...worths)), 1);
    all.push(test);
    note(test);
  }
  return all;
}

/**
 * A test that hangs would stop Mocha, so none is chosen, and a fault that only ever hangs gets no failing test.
 * @param {import('../cases').Case} one
 * @returns {Test[]} in a random order
 */
function chooseTests(one) {
  const random = seeded(SEED);
  const { sliced, reduced, varied } = candidatesFor(one, random);
  const choose = (verdict, unvaried, count) => {
    const fits = (test) => test.verdict === verdict;
    const natural = [...sliced, ...reduced].filter(fits);
    return extend(extend([], natural, unvaried), [...natural, ...varied.filter(fits)], count);
  };
  const tests = [...choose('passes', UNVARIED, PASSING), ...choose('fails', FAILING - 1, FAILING)];
  return Array.from({ length: tests.length }, () => tests.splice(random.below(tests.length), 1)[0]);
}

module.exports = { chooseTests };
