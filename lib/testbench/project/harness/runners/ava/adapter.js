// Reports the tests of one AVA file to the recorder.
'use strict';
// Taken now, as tests may fake them.
const { clearTimeout, setTimeout } = require('node:timers');
const { turn } = require('../../attempt.js');
const { unwrap, watchComparisons, watchRejections } = require('./errors.js');
const { fixedError } = require('../../failure.js');
const { cutShort } = require('./internals.js');
const { refuel } = require('../../metering.js');
const { createRegister } = require('../../register.js');
const recorder = require('../../recorder.js');
const { replayable } = require('./replay.js');

/** @typedef {import('../../register.js').Identity} Identity */
/** @typedef {import('./internals.js').Options} Options */
/** @typedef {import('./internals.js').Runnable} Runnable */
/** @typedef {import('./internals.js').Runner} Runner */
/** @typedef {import('./internals.js').Task} Task */

const TIMED_OUT = fixedError('Timed out while running the test');

let isStarted = false;
/** @type {unknown[] | undefined} Of the test or the before hook in progress. */
let errors;
/** @type {Runnable | undefined} */
let current;

const hasStarted = () => isStarted;

/** Fails the test or the hook in progress. @param {unknown} error */
function interrupt(error) {
  errors?.push(error);
  if (current) cutShort(current, error);
}

/** Makes an uncaught error fail the test in progress. AVA would give up on the whole file, and name no test. */
function catchStrayErrors() {
  const listeners = process.listeners('uncaughtException');
  process.removeAllListeners('uncaughtException').on('uncaughtException', (error, origin) => {
    if (errors) interrupt(error);
    else for (const listener of listeners) listener(error, origin);
  });
}

/** @param {() => Promise<unknown>} action runs a test or a before hook @returns {Promise<unknown[]>} */
async function errorsIn(action) {
  const own = (errors = /** @type {unknown[]} */ ([]));
  const takeRejections = watchRejections();
  await action();
  await turn();
  errors = undefined;
  return [...own, ...takeRejections()];
}

/** Drops the unwanted tests. AVA runs no hook in a file that has no other. @param {Runner} runner @param {string} file */
function select({ tasks }, file) {
  const identify = createRegister();
  const defined = [...tasks.serial, ...tasks.concurrent].sort((a, b) => a.metadata.taskIndex - b.metadata.taskIndex);
  const identities = new Map(defined.map((task) => [task, identify(file, task.title)]));
  for (const kind of ['serial', 'concurrent']) tasks[kind] = tasks[kind].filter((task) => identities.get(task)?.isWanted);
  return identities;
}

/** @param {Runner} runner @param {Options} options */
function takeOver(runner, { file, testTimeout }) {
  const { runHooks, runSingle, runTest } = runner;
  /** Replays need the methods that are replaced below. */
  const original = Object.assign(Object.create(runner), { runHooks, runTest });
  const identities = select(runner, file);
  const pendingHooks = [...runner.tasks.before];
  /** @type {import('./internals.js').Context} */
  let fileContext;
  /** @type {import('../../recorder.js').Run | undefined} That of the before hook which keeps the tests from running. */
  let blocker;

  runner.runSingle = async (runnable) => {
    current = runnable;
    // A test's own `t.timeout` goes before the project's limit.
    const expire = () => (runnable.timeoutTimer ? timer?.refresh() : interrupt(TIMED_OUT));
    const timer = testTimeout ? setTimeout(expire, testTimeout).unref() : undefined;
    refuel();
    const result = await runSingle.call(runner, runnable);
    clearTimeout(timer);
    current = undefined;
    if (!result.passed) errors?.push(unwrap(result.error));
    return result;
  };

  runner.runHooks = async (tasks, context, ...rest) => {
    if (tasks !== runner.tasks.before) return runHooks.call(runner, tasks, context, ...rest);
    fileContext = context;
    // What the file left pending as it loaded is no test's doing.
    await turn();
    isStarted = true;
    while (pendingHooks.length > 0 && !blocker) {
      recorder.beginStretch();
      const hookErrors = await errorsIn(() => runHooks.call(runner, [pendingHooks[0]], context, ...rest));
      if (hookErrors.length > 0) blocker = recorder.endStretch(hookErrors);
      else pendingHooks.shift();
    }
    // AVA must go on even so, as only then does it say which tests it has chosen.
    return true;
  };

  runner.runTest = async (task, context) => {
    const identity = /** @type {Identity} */ (identities.get(task));
    const test = replayable(original, task, fileContext, pendingHooks);
    if (blocker) {
      await recorder.finishBlockedTest(identity, blocker, test);
      return false;
    }
    recorder.beginTest(identity);
    const run = recorder.endStretch(await errorsIn(() => runTest.call(runner, task, context)));
    await recorder.finishTest(identity, run, test);
    return run.errors.length === 0;
  };
}

/** A snapshot that is not on disk matches in every run. @param {any} prototype of AVA's runners */
function keepSnapshotsUnsaved(prototype) {
  const { compareTestSnapshot } = prototype;
  prototype.compareTestSnapshot = function (/** @type {object} */ options) {
    return { ...compareTestSnapshot.call(this, { ...options, deferRecording: true }), record: undefined };
  };
  prototype.skipSnapshot = () => {};
  prototype.saveSnapshotState = async () => ({});
}

/** @param {any} prototype of AVA's runnables */
function guardTeardowns(prototype) {
  const { runTeardowns } = prototype;
  prototype.runTeardowns = function () {
    refuel();
    const running = runTeardowns.call(this);
    // A body that was cut short may yet end, and AVA would run them again.
    this.teardowns = [];
    return running;
  };
}

/** @param {Runner} runners their prototype @param {Runnable} runnables theirs @param {Options} options */
function adapt(runners, runnables, options) {
  const { start } = runners;
  runners.start = function () {
    catchStrayErrors();
    takeOver(this, options);
    return start.call(this);
  };
  keepSnapshotsUnsaved(runners);
  guardTeardowns(runnables);
  watchComparisons(runnables);
}

module.exports = { adapt, hasStarted };
