// Replays a test of tap, as a new test that the root never hears of. Tap thus supplies `t` and runs the hooks.
'use strict';
const { isProxy } = require('node:util').types;
const { playToEnd } = require('../../ending.js');
const { fixedError } = require('../../failure.js');
const { UNEXPLAINED, onFailure } = require('./failures.js');
const { owner } = require('./owner.js');

/** @typedef {import('./failures.js').Test} Test */
/** @typedef {import('../../shield.js').Replayable} Replayable */

const NO_REPLAY = fixedError('The test cannot be replayed');

/** From version 18, a test is an heir of a proxy that hides its constructor. @param {object} test @returns {new (options: object) => Test} */
function classOf(test) {
  const prototype = Object.getPrototypeOf(test);
  return isProxy(prototype) ? classOf(prototype) : prototype.constructor;
}

/**
 * Call before the test's ordinary run, which changes its options.
 * @param {Test} test @param {import('./failures.js').Era} era @param {unknown[]} errors where that run will put them @returns {Replayable}
 */
function replayable(test, era, errors) {
  const options = { ...test.options };

  /** @param {import('../../shield.js').AttemptType} attempt @param {(error: unknown) => void} fail */
  async function runCopy(attempt, fail) {
    const restoreSnapshots = era.rewindSnapshots(test.parent);
    const copy = new (classOf(test))({ ...options, ...era.optionsOfCopy(test) });
    onFailure(copy, era, fail);
    copy.resume();
    const run = () => new Promise((resolve) => era.run(copy, copy.runMain, () => resolve(undefined)));
    await playToEnd(attempt, run, () => copy.results || copy.endAll?.(true), errors);
    copy.setTimeout(0);
    if (!copy.passing()) fail(UNEXPLAINED);
    restoreSnapshots();
  }

  return {
    replay(attempt) {
      const fail = (/** @type {unknown} */ error) => attempt.fail(error);
      return owner.run({ attempt, fail }, runCopy, attempt, fail);
    },
  };
}

/** The host does without replays of a test if they contradict its ordinary run. @param {boolean} passed @returns {Replayable} */
const unreplayable = (passed) => ({ replay: async (attempt) => void (passed && attempt.fail(NO_REPLAY)) });

module.exports = { replayable, unreplayable };
