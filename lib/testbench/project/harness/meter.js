// What instrumented code calls, as `__mbfl`.
'use strict';
const { getEnvironmentData, isMainThread, setEnvironmentData } = require('node:worker_threads');
const { see } = require('../../../runtime/observer.js');
const { Watcher } = require('../../../runtime/watcher.js');
const { fixedError } = require('./failure.js');
const { plan } = require('./plan.js');

/** The most that V8 keeps as a small integer. */
const MAX_FUEL = 2 ** 30 - 1;
const OUT_OF_FUEL = fixedError('The code took too many steps');

/** @type {{first: number, last: number, apply: () => () => void}[]} Load-time code, to run again for its own mutants. */
const reloads = [];

/** @type {(node: number, value: unknown) => unknown} */
const ignore = (node, value) => value;

/** Observing is slow, and a heavy test shows its types early. */
const MAX_SIGHTINGS = 200_000;
let sightings = 0;
/** @type {typeof ignore} */
const seeSome = (node, value) => (++sightings <= MAX_SIGHTINGS ? see(node, value) : value);

/** The stretch of execution being metered. */
const stretch = { limit: 0, ranOut: false, onStop() {} };

/** A process or a thread that a replay starts has its variant on for life. */
const inherited = (isMainThread ? undefined : getEnvironmentData('mbfl.variant')) ?? process.env.MBFL_VARIANT;

const meter = {
  fuel: 0,
  variant: Number(inherited ?? 0),
  isReplaying: inherited !== undefined,
  counts: new Uint32Array(plan.counters),
  see: plan.observe ? seeSome : ignore,
  /** What the hook that `variant` names is to evaluate, and whether to await that. */
  code: '',
  awaits: false,
  /** How often that hook has been reached in this replay, and how often it may be. */
  evaluation: 0,
  maxEvaluations: 0,
  /** Whether a shared run is evaluating its followers. */
  isComparing: false,

  /** Code may catch what this throws, but its next step throws it again. @returns {never} */
  stop() {
    if (!stretch.ranOut && !meter.isComparing) {
      stretch.ranOut = true;
      stretch.onStop();
    }
    throw OUT_OF_FUEL;
  },
  /** An `eval` takes as long as a hundred steps, so an endless loop through a hook is stopped sooner. */
  enterHook() {
    if (++meter.evaluation <= meter.maxEvaluations) return true;
    meter.fuel = -1;
    return meter.stop();
  },
  /** @type {InstanceType<typeof Watcher>['around']} */
  watch: (name, getSelf, args, body) => (watcher ? watcher.around(name, getSelf, args, body) : body(...args)),
  /** @param {number} first @param {number} last @param {() => () => void} apply */
  reload(first, last, apply) {
    reloads.push({ first, last, apply });
  },
};

/** @type {InstanceType<typeof Watcher> | null} */
const watcher = plan.watch && new Watcher(plan.watch, meter);

/** @returns {{broken?: number[], calls?: string[]}} what has been seen of watched functions since the last call */
const takeWatched = () => watcher?.take() ?? {};

/** A function that is sent elsewhere as text leaves its module's `__mbfl_m` behind, and finds the global. @param {object} realm */
function installMeter(realm) {
  for (const [name, value] of Object.entries({ __mbfl: meter, __mbfl_m: meter, __mbfl_at: () => false })) {
    Reflect.defineProperty(realm, name, { value, configurable: true, writable: true });
  }
}

/** @param {number} [variant] that of the replay that begins; none when it ends */
function setVariant(variant) {
  meter.variant = variant ?? 0;
  meter.isReplaying = variant !== undefined;
  setEnvironmentData('mbfl.variant', /** @type {number} */ (variant));
}

/** @param {number} limit @param {() => void} onStop called when the fuel first runs out */
function startStretch(limit, onStop = () => {}) {
  meter.fuel = stretch.limit = Math.min(limit, MAX_FUEL);
  stretch.ranOut = false;
  stretch.onStop = onStop;
}

/** Lets hooks clean up after a test that ran out of fuel. The stretch still counts as having run out. */
function refuel() {
  if (meter.fuel < 0) meter.fuel = stretch.limit;
}

const readStretch = () => ({ ranOut: stretch.ranOut, steps: stretch.ranOut ? stretch.limit : stretch.limit - meter.fuel });

/** @param {boolean} isOn */
function setObserving(isOn) {
  meter.see = plan.observe && isOn ? seeSome : ignore;
  sightings = 0;
}

/** Resets the counters. @returns {number[]} each that was not zero, followed by its count */
function takeCounts() {
  const pairs = [];
  const { counts } = meter;
  for (let counter = 0; counter < counts.length; counter++) {
    if (counts[counter] > 0) pairs.push(counter, counts[counter]);
  }
  counts.fill(0);
  return pairs;
}

startStretch(plan.limit);

module.exports = { OUT_OF_FUEL, installMeter, meter, readStretch, refuel, reloads, setObserving, setVariant, startStretch, takeCounts, takeWatched };
