// One replay of a test, with one variant on.
'use strict';
// Taken now, as tests may fake them.
const { clearInterval, setImmediate, setInterval } = require('node:timers');
const { fixedError } = require('./failure.js');
const { OUT_OF_FUEL, readStretch, refuel, reloads, setVariant, startStretch } = require('./metering.js');
const { plan } = require('./plan.js');

/** @typedef {(attempt: Attempt) => Promise<void>} Replay Runs a test's each-hooks and body, as steps of the attempt. */

const TOO_LATE = fixedError('The test did not finish in time');

/** @type {NodeJS.Timeout} */
const TIMER_PROTOTYPE = Object.getPrototypeOf(setInterval(() => {}).close());
const { unref } = TIMER_PROTOTYPE;

/** One that neither holds the event loop nor counts as the test's. @param {() => void} action @param {number} milliseconds */
const backgroundInterval = (action, milliseconds) => unref.call(setInterval(action, milliseconds));

/** Lets pending callbacks run and unhandled rejections surface. @returns {Promise<void>} */
const turn = () => new Promise((resolve) => setImmediate(resolve));

class Attempt {
  failed = false;
  /** @type {unknown} The first thing that went wrong. */
  error;
  ranOut = false;
  wasLate = false;
  /** Whether to wait for the time limit even once the event loop has run dry, since something unreferenced may go on. */
  isPatient = false;
  /** It was waited for so, and went on by itself. */
  outlastedIdleness = false;
  /** It was given up at once instead. */
  isStuck = false;
  /** @type {(() => void) | undefined} Ends the step in progress. */
  #endStep;
  /** @type {{timer: NodeJS.Timeout, giveUp: () => void} | undefined} */
  #waiting;

  /** Whether its own timer keeps the event loop going. */
  get holdsLoop() {
    return this.#waiting?.timer.hasRef() ?? false;
  }

  /** @param {unknown} error */
  fail(error) {
    if (!this.failed) this.error = error;
    this.failed = true;
  }

  /** Fails without waiting for the step in progress. Later steps can still clean up. @param {unknown} error */
  interrupt(error) {
    this.fail(error);
    this.#endStep?.();
  }

  /** Call when the event loop has run dry. */
  noteIdleness() {
    if (!this.#waiting) return;
    this.isStuck = !this.isPatient;
    this.outlastedIdleness = this.isPatient && !this.failed;
    if (this.isPatient) this.#waiting.timer.ref();
    else setImmediate(this.#waiting.giveUp);
  }

  /** Runs a hook or a body, and waits for its promise if it returns one. Never rejects. @param {() => any} action */
  async step(action) {
    await new Promise((resolve) => {
      const end = () => resolve(undefined);
      const fail = (/** @type {unknown} */ error) => this.#endStep === end && this.interrupt(error);
      this.#endStep = end;
      try {
        const result = action();
        if (typeof result?.then === 'function') result.then(end, fail);
        else end();
      } catch (error) {
        fail(error);
      }
    });
    this.#endStep = undefined;
    refuel();
  }

  /** @param {Replay} replay @param {number} variant @param {{limit: number, milliseconds: number}} limits */
  async run(replay, variant, { limit, milliseconds }) {
    const registered = reloads.length;
    setVariant(variant);
    startStretch(limit, () => this.interrupt(OUT_OF_FUEL));
    const undos = this.#reload(variant);
    if (!this.failed) await this.#waitFor(replay, milliseconds);
    await turn();
    this.ranOut = readStretch().ranOut;
    setVariant();
    startStretch(plan.limit);
    for (const undo of undos) this.#guard(undo);
    // A test that loads modules anew would add to these on every replay.
    reloads.length = registered;
  }

  /** @param {() => void} action */
  #guard(action) {
    try {
      action();
    } catch (error) {
      this.fail(error);
    }
  }

  /** @param {number} variant @returns what undoes it, in order */
  #reload(variant) {
    /** @type {(() => void)[]} */
    const undos = [];
    const concerned = reloads.filter(({ first, last }) => first <= variant && variant <= last);
    for (const { apply } of concerned) this.#guard(() => undos.unshift(apply()));
    return undos;
  }

  /** Each time the limit passes, gives up on the step in progress or, outside steps, on the replay. @param {Replay} replay @param {number} milliseconds */
  async #waitFor(replay, milliseconds) {
    await new Promise((resolve) => {
      const giveUp = () => {
        this.wasLate ||= !this.failed;
        this.outlastedIdleness = false;
        this.interrupt(TOO_LATE);
        if (!this.#endStep) resolve(undefined);
      };
      this.#waiting = { timer: backgroundInterval(giveUp, milliseconds), giveUp };
      replay(this).then(resolve, (error) => resolve(this.fail(error)));
    });
    clearInterval(this.#waiting?.timer);
    this.#waiting = undefined;
  }
}

/**
 * Calls a hook or a body the way Mocha and Jest do: one that declares a parameter gets a `done` callback.
 * @param {Function} fn @param {unknown} self
 */
function callWithDone(fn, self) {
  if (fn.length === 0) return fn.call(self);
  return new Promise((resolve, reject) => {
    let calls = 0;
    fn.call(self, (/** @type {unknown} */ error) => {
      calls++;
      // Settling waits for the caller to return, so that what it throws after `done()` still counts.
      void Promise.resolve().then(() => (error || calls > 1 ? reject(error || new Error('done() was called more than once')) : resolve(undefined)));
    });
  });
}

module.exports = { Attempt, TIMER_PROTOTYPE, backgroundInterval, callWithDone, turn };
