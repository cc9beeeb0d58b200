// Time and randomness that are the same in every run. Time passes only when the program has nothing to do but wait.
'use strict';
const { promisify } = require('node:util');
const { charge } = require('./meter.js');

/** @typedef {{due: number, period: number | undefined, call: () => void}} Timer */

const START = Date.UTC(2024, 0, 1);
const FIRST_SEED = 0x2545f491;
const RealDate = Date;

let elapsed = 0;
let seed = FIRST_SEED;
/** @type {Map<unknown, Timer>} By handle, in the order in which they were set. */
const timers = new Map();

/** Xorshift. */
function random() {
  seed ^= seed << 13;
  seed ^= seed >>> 17;
  seed ^= seed << 5;
  return (seed >>> 0) / 2 ** 32;
}

/** @param {Function} callback @param {number} delay @param {unknown[]} args @param {boolean} repeats */
function setTimer(callback, delay, args, repeats) {
  const handle = {
    ref: () => handle,
    unref: () => handle,
    hasRef: () => true,
    refresh() {
      timers.set(handle, { due: elapsed + delay, period: repeats ? delay : undefined, call: () => callback(...args) });
      return handle;
    },
  };
  return handle.refresh();
}

/** @param {unknown} handle */
const clearTimer = (handle) => void timers.delete(handle);

/** @param {unknown} delay */
const asDelay = (delay) => (Number(delay) >= 1 ? Math.trunc(Number(delay)) : 1);

/** @type {Record<string, (callback: Function, ...args: any[]) => unknown>} */
const timerFunctions = {
  setTimeout: (callback, delay, ...args) => setTimer(callback, asDelay(delay), args, false),
  setInterval: (callback, delay, ...args) => setTimer(callback, asDelay(delay), args, true),
  setImmediate: (callback, ...args) => setTimer(callback, 0, args, false),
  clearTimeout: clearTimer,
  clearInterval: clearTimer,
  clearImmediate: clearTimer,
};

function installClock() {
  const now = () => START + elapsed;
  const FixedDate = new Proxy(RealDate, {
    apply: () => String(new RealDate(now())),
    construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [now()], newTarget),
  });
  RealDate.now = now;
  RealDate.prototype.constructor = FixedDate;
  Math.random = random;
  performance.now = () => elapsed;
  Object.assign(globalThis, timerFunctions, { Date: FixedDate });
  Object.assign(require('node:timers'), timerFunctions);
  /** @type {(delay: number, value: unknown) => Promise<unknown>} */
  const after = (delay, value) => new Promise((resolve) => setTimer(resolve, delay, [value], false));
  const promised = {
    setTimeout: (/** @type {unknown} */ delay, /** @type {unknown} */ value) => after(asDelay(delay), value),
    setImmediate: (/** @type {unknown} */ value) => after(0, value),
  };
  Object.assign(require('node:timers/promises'), promised);
  for (const [name, value] of Object.entries(promised)) Object.defineProperty(timerFunctions[name], promisify.custom, { value });
}

function resetClock() {
  elapsed = 0;
  seed = FIRST_SEED;
  if (timers.size > 0) timers.clear();
}

/** Moves on to the next timer and calls it. @returns {boolean} whether there was one */
function advanceClock() {
  if (timers.size === 0) return false;
  charge(timers.size);
  const [handle, timer] = [...timers].reduce((first, other) => (other[1].due < first[1].due ? other : first));
  elapsed = timer.due;
  if (timer.period === undefined) timers.delete(handle);
  else timer.due += timer.period;
  timer.call();
  return true;
}

module.exports = { advanceClock, installClock, resetClock };
