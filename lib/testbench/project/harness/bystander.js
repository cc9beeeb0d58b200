// Logs what runs in a process or a thread that no adapter reports on: a test's child, or a script under an unknown runner.
'use strict';
const { Socket } = require('node:net');
const { setInterval } = require('node:timers');
const { MessagePort, isMainThread } = require('node:worker_threads');
const { takeObservations } = require('../../../runtime/observer.js');
const { describeFailure } = require('./failure.js');
const { currentLaunch, mainScript } = require('./launch.js');
const { log } = require('./log.js');
const { meter, readStretch, startStretch, takeCounts } = require('./metering.js');
const { isOwn, nameOf, plan, root } = require('./plan.js');
const { listUnranked } = require('./unranked.js');

/** A server lives long, so it gets new fuel this often. Code that never yields does not. */
const REFUEL_MILLISECONDS = 200;
/** Between two refuellings, so that a loop that prints without end does not fill the log. */
const MAX_REPORTS = 500;

let isAdapted = false;
let reports = 0;
let reportedSteps = 0;

/** Call when an adapter takes over the counters of this process. */
function handOver() {
  isAdapted = true;
}

/** The file and the arguments, a line each, if this process runs a script that belongs to the tests. */
function ownScript() {
  const name = isMainThread && !currentLaunch() && mainScript() && nameOf(mainScript());
  if (!name || !isOwn(name) || plan.sources.includes(name) || /fixture|helper/i.test(name)) return undefined;
  return [name, ...process.argv.slice(2)].join('\n').replaceAll(root, '.');
}

/** @param {object} [ending] */
function report(ending) {
  if (isAdapted) return;
  const counts = takeCounts();
  if (counts.length === 0 && !ending) return;
  const { steps } = readStretch();
  const seen = plan.observe ? takeObservations() : undefined;
  log({ event: 'process', script: process.env.MBFL_SCRIPT, replay: meter.isReplaying, counts, steps: steps - reportedSteps, seen, ...ending });
  reportedSteps = steps;
}

/** It may be ended without warning, but only after it has answered. @param {any} owner @param {string} method */
function reportBefore(owner, method) {
  const original = owner[method];
  if (!original) return;
  owner[method] = function (/** @type {unknown[]} */ ...args) {
    if (++reports <= MAX_REPORTS) report();
    return original.apply(this, args);
  };
}

function reportEnding() {
  const parent = process.env.MBFL_SCRIPT ?? '';
  const script = ownScript();
  if (script) process.env.MBFL_SCRIPT = script;
  /** @type {unknown[]} */
  let uncaught = [];
  process.on('uncaughtExceptionMonitor', (error) => (uncaught = [error]));
  // After the script's own listeners, which may set the status.
  const { emit } = process;
  process.emit = /** @type {any} */ (function (/** @type {string} */ event, /** @type {unknown[]} */ ...args) {
    try {
      return emit.call(process, /** @type {any} */ (event), .../** @type {[any]} */ (args));
    } finally {
      if (event === 'exit') finish();
    }
  });
  function finish() {
    if (isAdapted) return;
    const code = Number(process.exitCode ?? 0);
    const failure = code !== 0 && uncaught.length > 0 && !currentLaunch() ? describeFailure(uncaught[0]) : undefined;
    const unranked = listUnranked();
    report(script || failure || unranked.length > 0 ? { ...failure, unranked, ...(script && { code, parent }) } : undefined);
  }
}

function standBy() {
  reportEnding();
  if (plan.coverage) {
    reportBefore(Socket.prototype, 'write');
    reportBefore(MessagePort.prototype, 'postMessage');
    reportBefore(process, 'send');
  }
  const timer = setInterval(() => {
    if (isAdapted) return void timer.close();
    if (readStretch().ranOut) return;
    report();
    reports = reportedSteps = 0;
    startStretch(plan.limit);
  }, REFUEL_MILLISECONDS).unref();
}

module.exports = { handOver, standBy };
