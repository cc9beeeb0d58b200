// Replays a Mocha test.
'use strict';
const { callWithDone, turn } = require('../../attempt.js');
const { ancestorsOf } = require('../../tree.js');

/**
 * @typedef {object} Runnable A test or a hook.
 * @property {'test' | 'hook'} type
 * @property {Function} fn
 * @property {{runnable: (runnable: Runnable) => void, currentTest?: Runnable}} ctx
 * @property {Suite} parent
 * @property {string} [file]
 * @property {() => unknown} error A hook's: takes what it has passed to `this.test.error()`.
 * @property {() => string} fullTitle
 * @property {() => boolean} isPending
 *
 * @typedef {object} Suite
 * @property {Suite} [parent]
 * @property {Suite[]} suites
 * @property {Runnable[]} tests
 * @property {Runnable[]} _beforeAll
 * @property {Runnable[]} _beforeEach
 * @property {Runnable[]} _afterEach
 * @property {(bail: boolean) => void} bail
 */

/** What `this.timeout()` and `this.skip()` act on in a replay, so that they start no timer and leave no mark. @param {Runnable} runnable */
function standInFor(runnable) {
  // One that takes `done` has a `skip` of its own, which would end the ordinary run a second time.
  const { skip } = Object.getPrototypeOf(runnable);
  return Object.assign(Object.create(runnable), { timer: undefined, state: undefined, err: undefined, skip });
}

/** @param {Runnable} test @param {Runnable} failedHook @returns the before-all hooks that have yet to succeed */
function pendingHooks(test, failedHook) {
  const hooks = ancestorsOf(test).flatMap((suite) => suite._beforeAll);
  return hooks.slice(hooks.indexOf(failedHook));
}

/**
 * @param {Runnable} test @param {Runnable} [failedHook] the before-all hook that kept it from running
 * @returns {import('../../shield.js').Replayable}
 */
function replayable(test, failedHook) {
  const suites = ancestorsOf(test);
  const groups = [failedHook ? pendingHooks(test, failedHook) : [], ...suites.map((suite) => suite._beforeEach)];
  const before = groups.map((hooks) => hooks.map(standInFor));
  const after = suites.toReversed().flatMap((suite) => suite._afterEach).map(standInFor);
  const body = standInFor(test);

  /** @param {Runnable} runnable */
  function call(runnable) {
    const { ctx, fn } = runnable;
    ctx.runnable(runnable);
    if (runnable === body) delete ctx.currentTest;
    else ctx.currentTest = body;
    return callWithDone(fn, ctx);
  }

  return {
    async replay(attempt) {
      body.state = undefined;
      for (const hooks of before) {
        for (const hook of hooks) if (!attempt.failed) await attempt.step(() => call(hook));
        // Mocha yields to the event loop between one suite's hooks and the next's.
        if (hooks.length > 0 && hooks !== before.at(-1)) await turn();
      }
      if (!attempt.failed) await attempt.step(() => call(body));
      body.state = attempt.failed ? 'failed' : 'passed';
      if (after.length > 0) await turn();
      for (const hook of after) {
        await attempt.step(() => call(hook));
        const error = hook.error();
        if (error) attempt.fail(error);
      }
      for (const { ctx } of [...before.flat(), ...after]) delete ctx.currentTest;
    },
  };
}

module.exports = { replayable };
