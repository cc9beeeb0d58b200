// Runs a test's body once, on a copy. The test that tape knows can thus stay open until its replays are done.
'use strict';
// Taken now, as tests may fake them.
const { clearTimeout, setTimeout } = require('node:timers');
const { NEVER_ENDED } = require('../../ending.js');
const { fixedError } = require('../../failure.js');
const { refuel } = require('../../metering.js');
const { closeTrace } = require('../../tracing.js');

/** @typedef {import('./copy.js').Test} Test */
/** @typedef {{ok: boolean, todo?: unknown, name: unknown, error?: any, actual?: unknown, expected?: unknown}} Result */

/** What the rest of a test's methods come down to. */
const CORE_METHODS = ['_assert', 'end', 'plan', 'teardown', 'test', 'timeoutAfter'];

/** The error that an assertion was given or has caught, or else tape's own with the values. @param {Result} result */
function errorOf({ name, error, actual, expected }) {
  closeTrace();
  if (name instanceof Error) return name;
  if (error?.stack && error.message !== name) return error;
  return Object.assign(new Error(String(name)), error?.stack && { stack: error.stack }, { actual, expected });
}

/** @param {Test} test @param {(error: unknown) => void} fail */
const onFailure = (test, fail) =>
  test.on('result', (/** @type {Result | string} */ result) => typeof result === 'string' || result.ok || result.todo || fail(errorOf(result)));

class Execution {
  isOver = false;
  #hasEnded = false;
  #awaitsBody = false;
  #awaitsSubtest = false;
  /** @type {NodeJS.Timeout | undefined} */
  #timer;
  #resolve = () => {};

  /** @param {Test} test @param {Test} copy @param {(error: unknown) => void} fail */
  constructor(test, copy, fail) {
    this.copy = copy;
    this.fail = fail;
    const { _cb: body, _end: proceed } = copy;
    copy._cb = () => this.#watchBody(body?.(copy));
    copy.timeoutAfter = (milliseconds) => this.#limit(milliseconds);
    copy._end = () => {
      if (!this.#awaitsSubtest) proceed();
      this.#check();
    };
    onFailure(copy, fail).on('end', () => {
      this.#hasEnded = true;
      this.#check();
    });
    // In a body, `this` is still the original.
    for (const key of CORE_METHODS) Reflect.set(test, key, (/** @type {unknown[]} */ ...args) => Reflect.get(copy, key)(...args));
  }

  /** @returns {Promise<void>} settles when the body, the subtests and the teardowns are done */
  run() {
    return new Promise((resolve) => {
      this.#resolve = resolve;
      try {
        this.copy.run();
      } catch (error) {
        this.abort(error);
      }
    });
  }

  /** Keeps the next subtest from starting, and lifts the time limit, which would count replays. @returns {() => void} what lets go */
  holdForSubtest() {
    clearTimeout(this.#timer);
    this.#awaitsSubtest = true;
    return () => (this.#awaitsSubtest = false);
  }

  /** @param {unknown} error */
  abort(error) {
    this.fail(error);
    this.cutShort();
  }

  /** Goes on to the subtests and the teardowns. */
  cutShort() {
    this.#awaitsBody = false;
    refuel();
    if (!this.copy.calledEnd && !this.#hasEnded) this.copy.end();
    this.#check();
  }

  /** Call when nothing is left that could end the test. */
  giveUp() {
    if (!this.#hasEnded) this.fail(NEVER_ENDED);
    if (this.copy.calledEnd || this.#hasEnded) this.#finish();
    else this.cutShort();
  }

  /** @param {any} result the body's */
  #watchBody(result) {
    if (typeof result?.then !== 'function') return result;
    this.#awaitsBody = true;
    const fulfil = () => {
      this.#awaitsBody = false;
      this.#check();
    };
    return Promise.resolve(result).then(fulfil, (error) => this.abort(error));
  }

  /** @param {number} milliseconds */
  #limit(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.abort(fixedError(`The test timed out after ${milliseconds} ms`)), milliseconds);
  }

  #check() {
    if (this.#hasEnded) clearTimeout(this.#timer);
    if (this.#hasEnded && !this.#awaitsBody && !this.#awaitsSubtest && this.copy._progeny.length === 0) this.#finish();
  }

  #finish() {
    this.isOver = true;
    this.#resolve();
  }
}

module.exports = { Execution, onFailure };
