// Reports the tests of one node:test file to the recorder. A test's subtests count as part of it.
'use strict';
const { existsSync } = require('node:fs');
// Taken now, as tests may fake it.
const { setInterval } = require('node:timers');
const { exitError } = require('../../failure.js');
const { isGroup, patchTests } = require('./internals.js');
const { errorsOf, replayable, unwrap } = require('./replay.js');
const { valuesOf } = require('../../options.js');
const { createRegister } = require('../../register.js');
const recorder = require('../../recorder.js');
const { ancestorsOf } = require('../../tree.js');

/** @typedef {import('./internals.js').Test} Test */
/** @typedef {import('../../register.js').Identity} Identity */

const IDLE_MILLISECONDS = 200;
const file = process.argv[1];
const timeout = Number(process.env.MBFL_TEST_TIMEOUT) || null;
const identify = createRegister();
/** @type {WeakMap<Test, Identity>} */
const identities = new WeakMap();
/** @type {WeakSet<Test>} */
const failedGroups = new WeakSet();
let hasBegun = false;
/** @type {Error[] | undefined} The exits that the test in progress has been refused. */
let exits;

/** The test and its suites. The root is none of them: Node 20 marks it as skipped under `--test-name-pattern`. @param {Test} test */
const pathTo = (test) => [...ancestorsOf(test).slice(1), test];

/** @param {Test} test */
const fullNameOf = (test) => pathTo(test).map(({ name }) => name).join(' > ');

/** @param {Test} test */
const isLeftOut = (test) => pathTo(test).some(({ skipped, isTodo, filtered }) => skipped || isTodo || filtered);

/** @param {Test} test @returns {Test[]} */
const testsIn = (test) => (isGroup(test) ? test.subtests.flatMap(testsIn) : [test]);

/** @param {Test} suite one whose tests are all defined */
function finishBuilding(suite) {
  if (suite.error) recorder.noteBroken(file, unwrap(suite.error));
  // Its tests have inherited the limit. On the suite as a whole, it would count their replays too.
  suite.timeout = null;
}

/** A test that ran out of time may hold the process open, which the file's time limit would have ended. @param {Test} root */
function exitWhenIdle(root) {
  setInterval(() => root.activeSubtests === 0 && process.exit(1), IDLE_MILLISECONDS).unref();
}

/** Makes a failing exit fail the test that asks for it. Node would fail the whole file, and name no test. */
function refuseFailingExits() {
  const { exit } = process;
  process.exit = (...args) => {
    const code = args[0] ?? process.exitCode;
    if (!exits || !Number(code)) return exit.apply(process, args);
    const error = exitError(args[0]);
    exits.push(error);
    throw error;
  };
}

/** @param {Test} prototype */
function patch(prototype) {
  const { createSubtest, postRun, run, runHook } = prototype;

  /** Fails the tests that a group's before hook keeps from running. @param {Test} group @param {unknown} error */
  async function failBlockedTests(group, error) {
    const hookRun = recorder.endStretch([unwrap(error)]);
    failedGroups.add(group);
    for (const test of testsIn(group)) {
      const identity = identities.get(test);
      identities.delete(test);
      // From version 22, a test meets the filters only when it starts.
      for (const each of pathTo(test)) each.applyFilters?.();
      if (identity?.isWanted && !isLeftOut(test)) await recorder.finishBlockedTest(identity, hookRun, replayable(test, run, group));
    }
  }

  /** @param {Test} test @param {Identity} identity */
  async function runAndRecord(test, identity) {
    hasBegun = true;
    exits = [];
    test.timeout ??= timeout;
    const replay = replayable(test, run);
    recorder.beginTest(identity);
    // `postRun` starts the next test, so it has to wait for the replays.
    await new Promise((resolve) => {
      test.postRun = resolve;
      run.call(test);
    });
    const errors = [...exits, ...errorsOf(test)];
    exits = undefined;
    test.mock?.reset();
    if (timeout && test.error?.failureType === 'testTimeoutFailure') exitWhenIdle(test.root);
    if (isLeftOut(test)) recorder.skipTest();
    else await recorder.finishTest(identity, recorder.endStretch(errors), replay);
    test.postRun = postRun;
    test.postRun();
  }

  prototype.createSubtest = function (...args) {
    const test = createSubtest.apply(this, args);
    if (![...ancestorsOf(this), this].every(isGroup)) return test;
    if (!isGroup(test)) identities.set(test, identify(file, fullNameOf(test)));
    else Promise.resolve(test.buildSuite).then(() => finishBuilding(test));
    return test;
  };

  prototype.run = async function (...args) {
    const identity = identities.get(this);
    if (identity && !identity.isWanted) Object.assign(this, { fn() {}, skipped: true, expectedAssertions: undefined });
    if (!identity || !this.parent || isLeftOut(this)) return run.apply(this, args);
    const { parent } = this;
    // The root's before hooks may still be running. Meanwhile this test holds its place.
    parent.activeSubtests++;
    await parent.runHook('before', parent.getRunArgs()).catch(() => {});
    parent.activeSubtests--;
    return identities.has(this) ? runAndRecord(this, identity) : run.apply(this, args);
  };

  prototype.runHook = function (kind, args) {
    if (kind !== 'before' || !isGroup(this) || failedGroups.has(this)) return runHook.call(this, kind, args);
    if (this.parent && this.hooks.before.some(({ passed }) => !passed)) recorder.beginStretch();
    return runHook.call(this, kind, args).catch(async (error) => {
      await failBlockedTests(this, error);
      throw error;
    });
  };
}

function adapt() {
  recorder.noteFile(file);
  valuesOf(process.execArgv, /^(-r|--require|--import)$/).filter(existsSync).forEach(recorder.noteFile);
  process.on('uncaughtExceptionMonitor', (error) => hasBegun || recorder.noteBroken(file, error));
  refuseFailingExits();
  patchTests(patch);
}

module.exports = { adapt };
