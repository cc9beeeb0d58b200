// Collects what goes wrong in a spec or a hook. Jasmine itself keeps only text, and a failed expectation throws nothing.
'use strict';
const { asItIsNow, fixedError } = require('../../failure.js');
const { closeTrace } = require('../../tracing.js');

/** @typedef {{matcherName?: string, message?: string, error?: unknown, errorForStack?: Error, actual?: unknown, expected?: unknown}} Result */
/** @typedef {(passed: boolean, result: Result, wasThrown?: boolean) => void} AddResult */

/** Under any other matcher, the expected value is no value that the actual one should have. */
const EQUALITY = /^to(Be|Equal)$/;
const NO_EXPECTATIONS = fixedError('Spec has no expectations');

/** @type {{actual?: unknown, expected?: unknown} | undefined} The expectation that is being judged. From version 6, results lack its values. */
let judged;

/** @param {Result} result @returns {unknown} */
function errorOf(result) {
  closeTrace();
  const { matcherName, message, error, errorForStack } = result;
  if (!matcherName) return error ?? new Error(message);
  const failure = Object.assign(errorForStack ?? new Error(), { message });
  const { actual, expected } = judged ?? result;
  return EQUALITY.test(matcherName) ? Object.assign(failure, { actual: asItIsNow(actual), expected: asItIsNow(expected) }) : failure;
}

/** Of one run of a spec or a before-all hook. */
class Outcome {
  /** @type {unknown[]} Only the first is kept. */
  errors = [];
  #hasResult = false;

  /** @type {AddResult} */
  add(passed, result) {
    this.#hasResult = true;
    if (!passed && this.errors.length === 0) this.errors.push(errorOf(result));
  }

  /** For a project that sets `failSpecWithNoExpectations`. */
  requireExpectation() {
    if (!this.#hasResult) this.errors.push(NO_EXPECTATIONS);
  }
}

/** @param {{prototype: {processResult: Function}}} Expector */
function watchValues({ prototype }) {
  const { processResult } = prototype;
  prototype.processResult = function (/** @type {unknown[]} */ ...args) {
    judged = /** @type {object} */ (this);
    try {
      return processResult.apply(this, args);
    } finally {
      judged = undefined;
    }
  };
}

module.exports = { Outcome, watchValues };
