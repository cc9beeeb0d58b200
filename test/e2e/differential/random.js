// A seeded source of choices, so that a seed names the same program on every machine.
'use strict';

class Random {
  #state;

  /** @param {number} seed */
  constructor(seed) {
    this.#state = seed >>> 0;
  }

  /** An integer from 0 to `limit - 1`: a counter, scrambled. @param {number} limit */
  below(limit) {
    this.#state = (this.#state + 0x9e3779b9) >>> 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) % limit;
  }

  /** @param {number} percent */
  chance(percent) {
    return this.below(100) < percent;
  }

  /** @template T @param {readonly T[]} options */
  pick(options) {
    return options[this.below(options.length)];
  }

  /**
   * From `least` to `most` results of `make`.
   * @template T @param {number} least @param {number} most @param {() => T} make
   */
  several(least, most, make) {
    return Array.from({ length: least + this.below(most - least + 1) }, () => make());
  }
}

module.exports = { Random };
