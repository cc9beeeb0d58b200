// One run for many mutants of an expression. One leads. The others are evaluated beside it, and share its outcome
// if they have its value every time.
'use strict';
const { meter } = require('./meter.js');

/** @typedef {{threw: boolean, value: any}} Result */
/** @typedef {(variant: number, call: (index: number) => unknown) => unknown} Evaluate */

/** Past this many in one run, separate runs are quicker. */
const MAX_EVALUATIONS = 300_000;
const OTHER_CALLS = Symbol('It makes other calls than the leader');
const { is } = Object;

/** @param {() => unknown} action @returns {Result} */
function resultOf(action) {
  try {
    return { threw: false, value: action() };
  } catch (value) {
    return { threw: true, value };
  }
}

/** @param {Result} result */
function unwrap({ threw, value }) {
  if (threw) throw value;
  return value;
}

class SharedRun {
  /** @type {number[][]} The followers that have left. Those in one list left together, and may still agree. */
  departed = [];
  #evaluations = 0;

  /**
   * @param {number} leader @param {number[]} followers @param {boolean} isCondition
   * @param {boolean} [heedsWording] whether the engine's errors of one class differ by their messages
   */
  constructor(leader, followers, isCondition, heedsWording = false) {
    this.heedsWording = heedsWording;
    this.leader = leader;
    this.followers = followers;
    this.isCondition = isCondition;
  }

  /**
   * Only the leader makes calls. A follower that makes the same gets their results.
   * @param {Evaluate} evaluate @param {(() => unknown)[]} calls @param {typeof globalThis} realm
   */
  choose(evaluate, calls, realm) {
    if (this.followers.length === 0) return evaluate(this.leader, (index) => calls[index]());
    /** @type {{index: number, result: Result}[]} */
    const made = [];
    const { fuel } = meter;
    const result = resultOf(() => evaluate(this.leader, (index) => {
      const called = resultOf(calls[index]);
      made.push({ index, result: called });
      return unwrap(called);
    }));
    // Many followers throw, and nobody reads their stacks.
    const { stackTraceLimit } = realm.Error;
    realm.Error.stackTraceLimit = 0;
    this.#compare(evaluate, made, result, made.length > 0 || meter.fuel !== fuel);
    realm.Error.stackTraceLimit = stackTraceLimit;
    return unwrap(result);
  }

  /**
   * The same for results that the program cannot tell apart, but perhaps for the wording of the engine's own errors.
   * @param {Result} result @param {{result: Result}[]} made
   */
  #keyOf({ threw, value }, made) {
    if (!threw) return this.isCondition ? Boolean(value) : value;
    if (value === OTHER_CALLS || made.some(({ result }) => result.value === value)) return value;
    return this.heedsWording && value instanceof Error ? `${value.name}: ${value.message}` : value?.constructor;
  }

  /**
   * The followers get no fuel, so one that enters the project's code, as through a getter, is stopped before it has any effect.
   * @param {Evaluate} evaluate @param {{index: number, result: Result}[]} made @param {Result} leading
   * @param {boolean} hasRunCode whether the leader has run any of the project's code
   */
  #compare(evaluate, made, leading, hasRunCode) {
    const { fuel } = meter;
    const wanted = this.#keyOf(leading, made);
    /** @type {Map<unknown, number[]>} */
    const byKey = new Map();
    let next = 0;
    const call = (/** @type {number} */ index) => {
      if (made[next]?.index !== index) throw OTHER_CALLS;
      return unwrap(made[next++].result);
    };
    meter.isComparing = true;
    meter.fuel = 0;
    // If the leader now differs from itself, its calls have changed what the followers would read.
    const isSound = !hasRunCode || (is(this.#keyOf(resultOf(() => evaluate(this.leader, call)), made), wanted) && meter.fuel >= 0);
    this.followers = this.followers.filter((variant) => {
      meter.fuel = next = 0;
      const result = isSound && ++this.#evaluations <= MAX_EVALUATIONS && resultOf(() => evaluate(variant, call));
      if (!result || meter.fuel < 0) return !this.departed.push([variant]);
      const key = this.#keyOf(result, made);
      if (next === made.length && result.threw === leading.threw && is(key, wanted)) return true;
      if (!byKey.get(key)?.push(variant)) byKey.set(key, [variant]);
      return false;
    });
    meter.isComparing = false;
    meter.fuel = fuel;
    this.departed.push(...byKey.values());
  }
}

module.exports = { SharedRun };
