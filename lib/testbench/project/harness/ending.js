// For runners whose tests say themselves when they end, and go on after an assertion fails.
'use strict';
// Taken now, as tests may fake it.
const { clearInterval } = require('node:timers');
const { backgroundInterval } = require('./attempt.js');
const { fixedError } = require('./failure.js');

/** @typedef {import('./recorder.js').Run} Run */

const NEVER_ENDED = fixedError('The test never ended');
const POLL_MILLISECONDS = 2;

const countPending = () => process.getActiveResourcesInfo().length;

/**
 * Runs a test as steps of an attempt. One that has failed often misses its end, so it is awaited only while it has work pending.
 * @param {import('./shield.js').AttemptType} attempt @param {() => Promise<unknown>} run settles when the test has cleaned up
 * @param {() => void} cutShort makes it clean up now @param {unknown[]} usualErrors those of its ordinary run
 */
async function playToEnd(attempt, run, cutShort, usualErrors) {
  const neverEnds = usualErrors.includes(NEVER_ENDED);
  const hasStalled = () => (attempt.failed || neverEnds) && countPending() - Number(attempt.holdsLoop) <= pendingBefore;
  const poll = backgroundInterval(() => hasStalled() && attempt.interrupt(NEVER_ENDED), POLL_MILLISECONDS);
  // Otherwise the event loop would run dry first, and the test would fail in another way than usual.
  if (neverEnds) poll.ref();
  const pendingBefore = countPending();
  let hasEnded = false;
  /** @type {Promise<unknown> | undefined} */
  let ending;
  await attempt.step(() => (ending = run().then(() => (hasEnded = true))));
  if (!hasEnded) {
    await attempt.step(() => {
      cutShort();
      return ending;
    });
  }
  clearInterval(poll);
}

/** The run of a test that other code has interrupted. @param {Run[]} parts @param {unknown[]} errors @returns {Run} */
const joinParts = (parts, errors) => ({
  errors,
  ranOut: parts.some(({ ranOut }) => ranOut),
  steps: parts.reduce((sum, { steps }) => sum + steps, 0),
  milliseconds: parts.reduce((sum, { milliseconds }) => sum + milliseconds, 0),
  counts: parts.flatMap(({ counts }) => counts ?? []),
});

module.exports = { NEVER_ENDED, joinParts, playToEnd };
