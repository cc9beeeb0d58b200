// Recovers what went wrong in a test from AVA's errors, which are made for its reporters.
'use strict';
const { asItIsNow } = require('../../failure.js');
const { closeTrace } = require('../../tracing.js');
const { requireFromAva } = require('./internals.js');

/** @typedef {{label: string, formatted: string}} Detail */

/** @type {{actual: unknown, expected: unknown} | undefined} What the assertion in progress compares. */
let compared;
/** @type {WeakMap<object, object>} The values of each failed comparison. */
const valuesByError = new WeakMap();

/** Makes failed comparisons remember their values. @param {any} prototype of AVA's runnables */
function watchComparisons(prototype) {
  const { addFailedAssertion, createExecutionContext } = prototype;
  prototype.createExecutionContext = function () {
    const t = createExecutionContext.call(this);
    for (const name of ['is', 'deepEqual']) t[name] = watched(t[name]);
    return t;
  };
  prototype.addFailedAssertion = function (/** @type {object} */ error) {
    closeTrace();
    if (compared) valuesByError.set(error, { actual: asItIsNow(compared.actual), expected: asItIsNow(compared.expected) });
    return addFailedAssertion.call(this, error);
  };
}

/** @param {Function} assertion */
function watched(assertion) {
  return Object.assign((/** @type {unknown[]} */ ...args) => {
    compared = { actual: args[0], expected: args[1] };
    try {
      return assertion(...args);
    } finally {
      compared = undefined;
    }
  }, assertion);
}

/** @type {{diffDescriptors: Function} | undefined} AVA's formatter. */
let formatter;

/** A diff is slow to write, and replays read only the values. @returns {() => void} what turns diffs on again */
function omitDiffs() {
  const concordance = (formatter ??= requireFromAva('concordance'));
  const { diffDescriptors } = concordance;
  concordance.diffDescriptors = (/** @type {unknown[]} */ ...args) => (compared ? '' : diffDescriptors(...args));
  return () => void (concordance.diffDescriptors = diffDescriptors);
}

/** What the test threw, or its failed assertion. The names of the parts changed in version 6. @param {any} error @returns {unknown} */
function unwrap(error) {
  /** @type {Detail[] | undefined} */
  const details = error?.formattedDetails ?? error?.values;
  if (error?.name !== 'AssertionError' || !details) return error;
  const cause = error.cause ?? error.savedError;
  if (cause && !error.assertion) return cause;
  const lines = [error.message, ...details.map(({ label, formatted }) => `${label} ${formatted}`)];
  const stack = error.actualStack || cause?.stack || error.assertionStack;
  return { name: error.name, message: lines.filter(Boolean).join('\n'), stack, ...valuesByError.get(error) };
}

/**
 * AVA lets a test handle a rejection late, and reports the others only when the whole file ends.
 * @returns {() => unknown[]} what stops watching, and gives the reasons of those that are still unhandled
 */
function watchRejections() {
  /** @type {Map<Promise<unknown>, unknown>} */
  const reasons = new Map();
  const add = (/** @type {unknown} */ reason, /** @type {Promise<unknown>} */ promise) => reasons.set(promise, reason);
  const remove = (/** @type {Promise<unknown>} */ promise) => reasons.delete(promise);
  process.on('unhandledRejection', add).on('rejectionHandled', remove);
  return () => {
    process.off('unhandledRejection', add).off('rejectionHandled', remove);
    return [...reasons.values()];
  };
}

module.exports = { omitDiffs, unwrap, watchComparisons, watchRejections };
