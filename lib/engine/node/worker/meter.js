// What instrumented code calls, as `__mbfl`.
'use strict';

/** Thrown when the steps run out. A program may catch it, but its next step throws it again. */
const STOP = Object.freeze({});

/** @type {WeakSet<object>} The errors that the program made itself. */
const meant = new WeakSet();

/** For the worker itself, which uses built-ins that charge. */
const SPARE_FUEL = 1e9;

const meter = {
  fuel: SPARE_FUEL,
  variant: 0,
  flips: 0,
  /** By statement, then by branch. */
  counts: new Uint32Array(0),

  /** @returns {never} */
  stop() {
    throw STOP;
  },
  /** @param {unknown} condition */
  flip: (condition) => (meter.flips++ === meter.variant ? !condition : condition),
  /** @param {unknown} value */
  same: (value) => value,
  /** @param {Error} error */
  meant(error) {
    meant.add(error);
    return error;
  },
  /** @type {(node: number, value: unknown) => unknown} */
  see: (node, value) => value,
  /** @type {(name: string, getSelf: (() => unknown) | null, args: unknown[], body: Function) => unknown} */
  watch: (name, getSelf, args, body) => body(...args),
};

/** @param {number} steps */
function charge(steps) {
  meter.fuel -= steps;
  if (meter.fuel < 0) meter.stop();
}

/** @param {number} limit @param {number} variant */
function startMeter(limit, variant) {
  meter.fuel = limit;
  meter.variant = variant;
  meter.flips = 0;
}

/** @returns {number[]} each counter that is not zero, followed by its count */
function readCounts() {
  /** @type {number[]} */
  const pairs = [];
  const { counts } = meter;
  for (let counter = 0; counter < counts.length; counter++) {
    if (counts[counter] > 0) pairs.push(counter, counts[counter]);
  }
  return pairs;
}

module.exports = { SPARE_FUEL, charge, meant, meter, readCounts, startMeter };
