// Sets the meter up by the plan, and meters one stretch of execution at a time.
'use strict';
const { getEnvironmentData, isMainThread, setEnvironmentData } = require('node:worker_threads');
const { OUT_OF_FUEL, meter, reloads, takeCounts } = require('../../../runtime/meter.js');
const { see } = require('../../../runtime/observer.js');
const { Watcher } = require('../../../runtime/watcher.js');
const { plan } = require('./plan.js');
const { probes, traceValue } = require('./tracing.js');

/** The most that V8 keeps as a small integer. */
const MAX_FUEL = 2 ** 30 - 1;

const ignore = meter.see;

/** Observing is slow, and a heavy test shows its types early. */
const MAX_SIGHTINGS = 200_000;
let sightings = 0;
/** @type {typeof ignore} */
function seeSome(node, value) {
  traceValue(node, value);
  return ++sightings <= MAX_SIGHTINGS ? see(node, value) : value;
}

/** The stretch of execution being metered. */
const stretch = { limit: 0, ranOut: false, onStop() {} };

/** A process or a thread that a replay starts has its variant on for life. */
const inherited = (isMainThread ? undefined : getEnvironmentData('mbfl.variant')) ?? process.env.MBFL_VARIANT;

/** @type {InstanceType<typeof Watcher> | null} */
const watcher = plan.watch && new Watcher(plan.watch, meter);
if (watcher) meter.watch = watcher.around.bind(watcher);
meter.vary = (...call) => require('./varied-calls.js').vary(...call);
Object.assign(meter, probes);
meter.counts = new Uint32Array(plan.counters);
meter.variant = Number(inherited ?? 0);
meter.isReplaying = inherited !== undefined;
meter.onStop = () => {
  if (stretch.ranOut) return;
  stretch.ranOut = true;
  stretch.onStop();
};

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

setObserving(true);
startStretch(plan.limit);

module.exports = { OUT_OF_FUEL, installMeter, meter, readStretch, refuel, reloads, setObserving, setVariant, startStretch, takeCounts, takeWatched };
