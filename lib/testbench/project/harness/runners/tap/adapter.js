// Reports the tests of one tap file to the recorder. A test's subtests count as part of it.
'use strict';
const { existsSync } = require('node:fs');
// Taken now, as tests may fake them.
const { clearTimeout, setImmediate, setTimeout } = require('node:timers');
const { nextTick } = process;
const { NEVER_ENDED, joinParts } = require('../../ending.js');
const { UNEXPLAINED, onFailure } = require('./failures.js');
const { mainScript } = require('../../launch.js');
const { refuel } = require('../../metering.js');
const { valuesOf } = require('../../options.js');
const { owner } = require('./owner.js');
const { nameOf, plan } = require('../../plan.js');
const { createRegister } = require('../../register.js');
const recorder = require('../../recorder.js');
const { replayable, unreplayable } = require('./replay.js');
const { FileTest } = require('./root.js');

/** @typedef {import('./failures.js').Test} Test */
/** @typedef {import('./failures.js').Era} Era */
/** @typedef {import('../../register.js').Identity} Identity */

const IDLE_MILLISECONDS = 500;
const file = mainScript();
const identify = createRegister();
const fileIdentity = identify(file, nameOf(file));
/** The wanted tests of this file that have yet to run, if the plan names them. */
const awaited = plan.only && new Set(plan.only.filter((id) => id.startsWith(`${fileIdentity.file}::`)));
/** The file's time limit would count replays, so it is put on each test, and on each wait between tests. */
let limit = Number(process.env.TAP_TIMEOUT) * 1000 || 0;
/** @type {NodeJS.Timeout | undefined} */
let idleTimer;
let tapCatchesErrors = () => false;

function noteTestFile() {
  [file, ...valuesOf(process.execArgv, /^(-r|--require|--import)$/)].filter(existsSync).forEach(recorder.noteFile);
  process.on('uncaughtExceptionMonitor', (error) => tapCatchesErrors() || recorder.noteBroken(file, error));
}

/** When the event loop runs dry, tap would end the whole file. @param {() => void} onStall @returns {() => void} what undoes it */
function catchStalls(onStall) {
  const listeners = /** @type {(() => void)[]} */ (process.rawListeners('beforeExit'));
  const listener = () => setImmediate(onStall);
  process.removeAllListeners('beforeExit').on('beforeExit', listener);
  return () => {
    process.off('beforeExit', listener);
    for (const each of listeners) process.on('beforeExit', each);
  };
}

/**
 * Gives a test its ordinary run. A file may rely on a test that waits for nothing being over at once, so `done` may be called at once.
 * @param {Test} test @param {(done: () => void) => void} start @param {unknown[]} errors @param {(run: import('../../recorder.js').Run) => void} done
 */
function runOnce(test, start, errors, done) {
  /** @type {import('../../recorder.js').Run[]} */
  const parts = [];
  let state = 'starting';
  const restore = catchStalls(() => {
    if (errors.includes(NEVER_ENDED)) return finish();
    errors.push(NEVER_ENDED);
    test.endAll?.(true);
    setImmediate(() => {});
  });

  function finish() {
    if (state === 'over') return;
    state = 'over';
    restore();
    test.setTimeout(0);
    delete test.options.timeout;
    if (errors.length === 0 && !test.passing()) errors.push(UNEXPLAINED);
    done(joinParts([...parts, recorder.endStretch([])], errors));
  }

  // When the test first waits, the code that defined it goes on. That counts as outside, until the first callback.
  function resume() {
    if (state !== 'paused') return;
    state = 'running';
    recorder.beginStretch();
  }
  nextTick(resume);
  void Promise.resolve().then(resume);

  // An assertion too many may follow an end that comes from a callback.
  start(() => (state === 'starting' ? (state = 'ended') : setImmediate(finish)));
  if (state === 'ended') return finish();
  state = 'paused';
  parts.push(recorder.endStretch([]));
}

/** A test that was left out or cut short may have been the one to close a server. @param {InstanceType<typeof FileTest>} fileTest */
function exitWhenIdle(fileTest) {
  const milliseconds = awaited?.size === 0 ? IDLE_MILLISECONDS : limit;
  clearTimeout(idleTimer);
  if (milliseconds) idleTimer = setTimeout(() => fileTest.finish().then(() => process.exit(1)), milliseconds).unref();
}

/** @param {Test} test one of the root's @param {Era} era @param {InstanceType<typeof FileTest>} fileTest @returns what fails it */
function adopt(test, era, fileTest) {
  const identity = identify(file, test.name);
  // The root's assertions may check what its tests did.
  const isNeeded = identity.isWanted || (fileIdentity.isWanted && !plan.skip.includes(identity.id));
  const { runMain } = test;
  /** @type {unknown[]} */
  const errors = [];
  const replay = test.options.cb && replayable(test, era, errors);
  let isOver = false;

  /** @param {unknown} error */
  function fail(error) {
    (isOver ? fileTest.errors : errors).push(error);
    refuel();
  }

  /** @param {import('../../recorder.js').Run} run @param {() => void} next */
  function report(run, next) {
    isOver = true;
    awaited?.delete(identity.id);
    const proceed = () => {
      exitWhenIdle(fileTest);
      owner.run(undefined, next);
    };
    if (!identity.isWanted) return proceed();
    const finishing = recorder.finishTest(identity, run, replay ?? unreplayable(errors.length === 0));
    if (plan.repeats > 0 || plan.trials[identity.id]) void finishing.then(proceed);
    else proceed();
  }

  onFailure(test, era, fail);
  test.runMain = (next) => {
    if (!isNeeded) return next();
    clearTimeout(idleTimer);
    if (limit) test.options.timeout ??= limit;
    if (identity.isWanted) recorder.beginTest(identity);
    runOnce(test, (done) => era.run(test, runMain, done), errors, (run) => report(run, next));
  };
  return fail;
}

/** @param {Test} root @param {Era} era */
function adapt(root, era) {
  tapCatchesErrors = () => root.registered !== false;
  era.prepare(root);
  process.env.TAP_SNAPSHOT = '0';
  root.bail = root.parser.bail = root.writeSnapshot = false;
  root.setTimeout = (milliseconds) => void (limit = milliseconds ?? limit);
  const fileTest = new FileTest(root, era, file, fileIdentity);
  root.once('complete', () => setImmediate(() => fileTest.finish()));
  process.once('beforeExit', () => setImmediate(() => fileTest.finish()));
  process.once('exit', () => fileTest.finish());

  root.on('subtestAdd', (test) => Object.assign(owner.getStore() ?? {}, { fail: adopt(test, era, fileTest) }));
  const { sub } = root;
  root.sub = (kind, options, caller) => {
    if (owner.getStore()?.attempt) return Promise.resolve();
    return owner.run({}, () => sub.call(root, kind, { ...options, bail: false, buffered: false }, caller));
  };
}

module.exports = { adapt, noteTestFile };
