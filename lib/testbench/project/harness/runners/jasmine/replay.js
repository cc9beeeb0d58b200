// Replays a Jasmine spec.
'use strict';
const { isNativeError } = require('node:util').types;
const { Outcome } = require('./outcome.js');

/** @typedef {import('./internals.js').Core} Core */

/**
 * @typedef {object} Script What a replay calls. Jasmine drops these functions as it goes.
 * @property {Function} enter Jasmine's first step, which makes the spec the current one.
 * @property {Function[]} main The before hooks and the body.
 * @property {Function[]} after
 * @property {Function} leave Jasmine's last step, which removes the spec's spies and matchers.
 */

/** Takes the place of Jasmine's QueueRunner. */
class IdleQueue {
  execute() {}
}

/** @param {Core} core @returns {{failSpecWithNoExpectations?: boolean, stopSpecOnExpectationFailure?: boolean, oneFailurePerSpec?: boolean}} */
const settingsOf = ({ env }) => env.configuration?.() ?? { oneFailurePerSpec: env.throwingExpectationFailures() };

/** Jasmine's own steps do their work at once, and then start a queue to tell the reporters. @param {Core} core @param {Function} step */
function callUnreported({ classes }, step) {
  const { QueueRunner } = classes;
  classes.QueueRunner = IdleQueue;
  try {
    step(() => {});
  } finally {
    classes.QueueRunner = QueueRunner;
  }
}

/** @param {Core} core @param {Function} fn a hook or a body @param {object} context */
function call({ env, version }, fn, context) {
  if (fn.length === 0) return fn.call(context);
  /** @type {(value?: unknown) => void} */
  let end;
  const ended = new Promise((resolve) => (end = resolve));
  const fail = (/** @type {unknown} */ error) => {
    end();
    env.fail(error);
  };
  const done = (/** @type {unknown} */ error) => ((version >= 4 ? error !== undefined : isNativeError(error)) ? fail(error) : end());
  fn.call(context, Object.assign(done, { fail }));
  return ended;
}

/** @param {Core} core @param {import('./internals.js').Spec} spec @param {Script} script @returns {import('../../shield.js').Replayable} */
function replayable(core, spec, { enter, main, after, leave }) {
  const settings = settingsOf(core);
  const stopsAtFailure = settings.stopSpecOnExpectationFailure || settings.oneFailurePerSpec;
  return {
    async replay(attempt) {
      const outcome = new Outcome();
      const context = spec.userContext();
      const { setTimeout } = globalThis;
      /** @type {import('./outcome.js').AddResult} */
      function addExpectationResult(passed, result) {
        outcome.add(passed, result);
        if (passed) return;
        attempt.fail(outcome.errors[0]);
        if (stopsAtFailure) throw outcome.errors[0];
      }
      Object.assign(spec, { addExpectationResult });
      callUnreported(core, enter);
      for (const fn of main) if (!attempt.failed) await attempt.step(() => call(core, fn, context));
      for (const fn of after) await attempt.step(() => call(core, fn, context));
      callUnreported(core, leave);
      if (settings.failSpecWithNoExpectations) outcome.requireExpectation();
      outcome.errors.forEach((error) => attempt.fail(error));
      // A spec that was cut short may have left the clock installed, and Jasmine refuses to install it twice.
      if (attempt.failed && globalThis.setTimeout !== setTimeout) core.env.clock.uninstall();
    },
  };
}

module.exports = { replayable, settingsOf };
