// Stands around each named function of a program, to record its calls or to check its conditions.
'use strict';
const { Conditions } = require('./contracts.js');
const { snapshot } = require('./snapshot.js');

/**
 * @typedef {object} Watch
 * @property {import('./contracts.js').Contract[]} functions Their conditions are numbered in turn, preconditions first.
 * @property {boolean} records Whether to record some calls of those functions.
 * @property {boolean} judges Whether a broken condition makes a run fail.
 */

const SPARE_FUEL = 1e9;
const { stringify } = JSON;

/** Early calls and late ones, but few of the many. @param {number} count */
const isSampled = (count) => count <= 6 || count % (1 << Math.floor(Math.log2(count) - 1)) === 0;

class Watcher {
  /** @type {Set<number>} In the order in which they were first broken. */
  #broken = new Set();
  /** @type {string[]} */
  #calls = [];
  /** @type {Map<string, number>} */
  #counts = new Map();
  /** @type {unknown[][]} For each running call, its `this` and its arguments. */
  #running = [];
  /** Whether the outermost call's precondition was broken, for which its caller is to blame. */
  #isMisused = false;

  /** @param {Watch} watch @param {{fuel: number}} meter */
  constructor({ functions, records }, meter) {
    this.records = records;
    this.meter = meter;
    /** @type {string[]} */
    this.labels = [];
    this.watched = new Map(functions.map((contract) => {
      const first = this.labels.length;
      for (const text of [...contract.preconditions, ...contract.postconditions]) this.labels.push(`${contract.name}: ${text}`);
      const onEntry = (/** @type {number} */ index) => {
        this.#isMisused ||= this.#running.length === 0;
        this.#broken.add(first + index);
      };
      const onExit = (/** @type {number} */ index) => void this.#broken.add(first + contract.preconditions.length + index);
      return [contract.name, { conditions: new Conditions(contract), onEntry, onExit }];
    }));
  }

  /** Our work costs the program no steps. @template T @param {() => T} work */
  #forFree(work) {
    const { fuel } = this.meter;
    this.meter.fuel = SPARE_FUEL;
    try {
      return work();
    } finally {
      this.meter.fuel = fuel;
    }
  }

  /** @param {string} name @param {unknown[]} values @returns {((self: unknown, result: unknown) => void) | undefined} */
  #startRecord(name, values) {
    const count = (this.#counts.get(name) ?? 0) + 1;
    this.#counts.set(name, count);
    if (!isSampled(count)) return undefined;
    const before = snapshot(values);
    const isOutermost = values.map((value) => !this.#running.some((outer) => outer.includes(value)));
    return (self, result) => {
      const after = snapshot([self, ...values.slice(1), result]);
      if (before.isWhole && after.isWhole) this.#calls.push(stringify({ name, before: { .../** @type {[]} */ (before.copy) }, after: { .../** @type {[]} */ (after.copy) }, isOutermost }));
    };
  }

  /** @param {string} name @param {(() => unknown) | null} getSelf @param {unknown[]} args @param {Function} body */
  around(name, getSelf, args, body) {
    const watched = this.watched.get(name);
    if (!watched) return body(...args);
    const { conditions, onEntry, onExit } = watched;
    // A constructor has no state yet at its entry.
    const self = name.endsWith('.constructor') ? undefined : getSelf?.();
    const olds = this.#forFree(() => conditions.enter(self, args, onEntry));
    const values = [self, ...args];
    const finishRecord = this.records ? this.#forFree(() => this.#startRecord(name, values)) : undefined;
    this.#running.push(values);
    let result;
    try {
      result = body(...args);
    } finally {
      this.#running.pop();
    }
    this.#forFree(() => {
      conditions.exit(getSelf?.(), args, olds, result, onExit);
      finishRecord?.(getSelf?.(), result);
    });
    return result;
  }

  /** Hands over what has happened since it was last asked. */
  take() {
    const taken = { broken: [...this.#broken], calls: this.#calls, isMisused: this.#isMisused };
    this.#broken.clear();
    this.#calls = [];
    this.#counts.clear();
    this.#running = [];
    this.#isMisused = false;
    return taken;
  }
}

module.exports = { Watcher };
