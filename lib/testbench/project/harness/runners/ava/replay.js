// Replays an AVA test, on a stand-in for the runner that reports nothing. AVA thus supplies `t` and orders the hooks.
'use strict';
const { turn } = require('../../attempt.js');
const { omitDiffs, unwrap, watchRejections } = require('./errors.js');
const { cutShort } = require('./internals.js');

/** @typedef {import('../../shield.js').AttemptType} Attempt */
/** @typedef {import('./internals.js').Result} Result */
/** @typedef {import('./internals.js').Runnable} Runnable */
/** @typedef {import('./internals.js').Runner} Runner */
/** @typedef {import('./internals.js').Task} Task */

/** @param {Attempt} attempt @param {Runnable} runnable @returns {Promise<Result>} */
async function runAsStep(attempt, runnable) {
  /** @type {Result | undefined} */
  let result;
  /** @type {Promise<Result>} */
  let running;
  await attempt.step(() => (running = runnable.run().then((each) => (result = each))));
  if (!result) {
    await attempt.step(() => {
      cutShort(runnable, attempt.error);
      return running;
    });
  }
  if (result?.passed === false) attempt.fail(unwrap(result.error));
  // AVA would take long to describe the error.
  return { ...result, passed: result?.passed ?? false, error: undefined };
}

/** @param {Runner} runner @param {Attempt} attempt @returns {Runner} */
function standInFor(runner, attempt) {
  return Object.assign(Object.create(runner), {
    notifyTimeoutUpdate() {},
    // Each replay of a `t.try` has the same title.
    registerUniqueTitle: () => true,
    runSingle: (/** @type {Runnable} */ runnable) => runAsStep(attempt, runnable),
  });
}

/**
 * @param {Runner} runner with AVA's own methods @param {Task} task
 * @param {import('./internals.js').Context} fileContext @param {Task[]} pendingHooks the before hooks that have yet to succeed
 * @returns {import('../../shield.js').Replayable}
 */
function replayable(runner, task, fileContext, pendingHooks) {
  const silent = Object.create(runner, { emit: { value() {} } });
  return {
    async replay(attempt) {
      const standIn = standInFor(silent, attempt);
      const restoreDiffs = omitDiffs();
      const takeRejections = watchRejections();
      const context = fileContext.copy();
      /** @type {Task[]} From version 8, a hook can add these. */
      const teardowns = [];
      if (await standIn.runHooks(pendingHooks, context, { teardowns })) await standIn.runTest(task, context);
      await standIn.runHooks(teardowns.reverse(), context);
      await turn();
      for (const reason of takeRejections()) attempt.fail(reason);
      restoreDiffs();
    },
  };
}

module.exports = { replayable };
