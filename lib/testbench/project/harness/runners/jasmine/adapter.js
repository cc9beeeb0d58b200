// Reports Jasmine's specs to the recorder, by adding steps to the queues that Jasmine runs.
'use strict';
const { turn } = require('../../attempt.js');
const { loadingFile, watchFiles } = require('./files.js');
const { patchCore } = require('./internals.js');
const { refuel } = require('../../metering.js');
const { Outcome, watchValues } = require('./outcome.js');
const { createRegister } = require('../../register.js');
const recorder = require('../../recorder.js');
const { replayable, settingsOf } = require('./replay.js');

/** @typedef {import('./internals.js').Core} Core */
/** @typedef {import('./internals.js').Queue} Queue */
/** @typedef {import('./internals.js').Spec} Spec */
/** @typedef {import('./internals.js').Step} Step */
/** @typedef {import('./internals.js').Suite} Suite */
/** @typedef {import('../../recorder.js').Run} Run */

const identify = createRegister();
/** @type {Map<Step, (queue: Queue) => Queue>} By the body of each wanted spec, what prepares its queue. */
const preparers = new Map();
/** @type {Map<Suite, Function[]>} The before-all hooks that have yet to succeed. */
const pendingHooks = new Map();
/** @type {Map<Suite, Run>} */
const failedSetUps = new Map();
/** Of the spec or the before-all hook in progress. */
let outcome = new Outcome();

/** @param {Suite} [suite] @returns {Suite[]} outermost first */
const pathTo = (suite) => (suite ? [...pathTo(suite.parentSuite), suite] : []);

/** @param {Suite} suite @returns {Run | undefined} the run of the before-all hook that keeps its specs from running */
const blockerOf = (suite) => pathTo(suite).map((each) => failedSetUps.get(each)).find(Boolean);

/** A step that Jasmine takes even after an error. @param {() => unknown} fn @returns {Step} */
const always = (fn) => ({ fn, type: 'afterEach' });

/** @param {Step[]} steps */
const functionsOf = (steps) => steps.map(({ fn }) => fn);

/** @param {Spec} spec */
const hasSkippedItself = (spec) => spec.markedPending || spec.status?.() === 'notApplicable';

/** @param {Core} core @param {Spec} spec @param {Suite} suite */
function watchSpec(core, spec, suite) {
  const identity = identify(loadingFile(), spec.getFullName());
  if (!identity.isWanted) return spec.pend();
  const { beforeAndAfterFns, queueableFn: body } = spec;
  /** @type {import('./internals.js').EachHooks} */
  let hooks;
  /** @type {Run} */
  let run;

  function begin() {
    outcome = new Outcome();
    recorder.beginTest(identity);
  }
  function end() {
    if (settingsOf(core).failSpecWithNoExpectations) outcome.requireExpectation();
    run = recorder.endStretch(outcome.errors);
  }
  spec.beforeAndAfterFns = () => {
    hooks = beforeAndAfterFns.call(spec);
    // Without the turn, a stray rejection would fail a later spec.
    return { befores: [{ fn: begin }, ...hooks.befores], afters: [always(refuel), ...hooks.afters, always(turn), always(end)] };
  };

  preparers.set(body, (queue) => {
    const steps = [...queue.queueableFns, ...(queue.cleanupFns ?? [])];
    const [first, last] = [steps[0], steps[steps.length - 1]];
    const blocker = blockerOf(suite);
    const main = [...pathTo(suite).flatMap((each) => pendingHooks.get(each) ?? []), ...functionsOf([...hooks.befores, body])];
    const test = replayable(core, spec, { enter: first.fn, main, after: functionsOf(hooks.afters), leave: last.fn });
    async function onComplete() {
      if (blocker) await recorder.finishBlockedTest(identity, blocker, test);
      else if (hasSkippedItself(spec)) recorder.skipTest();
      else await recorder.finishTest(identity, run, test);
      queue.onComplete();
    }
    return { ...queue, ...(blocker && { queueableFns: [first, last], cleanupFns: [] }), onComplete };
  });
}

/** @param {Suite} suite @param {Step} hook @returns {Step[]} the steps to take in its place */
function watchBeforeAll(suite, hook) {
  const pending = pendingHooks.get(suite) ?? [];
  pendingHooks.set(suite, pending);
  pending.push(hook.fn);

  function begin() {
    if (blockerOf(suite)) return void (hook.fn = () => {});
    outcome = new Outcome();
    recorder.beginStretch();
  }
  function end() {
    if (blockerOf(suite)) return;
    if (outcome.errors.length > 0) failedSetUps.set(suite, recorder.endStretch(outcome.errors));
    else pending.shift();
  }
  return [{ fn: begin }, hook, { fn: end }];
}

/** @param {Core} core */
function watchDefinitions(core) {
  const { prototype } = core.classes.Suite;
  const { addChild, beforeAll } = prototype;
  prototype.addChild = function (/** @type {Spec | Suite} */ child) {
    addChild.call(this, child);
    if ('queueableFn' in child) watchSpec(core, child, this);
  };
  prototype.beforeAll = function (/** @type {Step} */ hook) {
    beforeAll.call(this, hook);
    this.beforeAllFns.push(...watchBeforeAll(this, this.beforeAllFns.pop()));
  };
}

/** @param {Core} core */
function watchResults({ classes: { Expector, Spec, Suite }, version }) {
  if (version >= 6) watchValues(Expector);
  for (const { prototype } of [Spec, Suite]) {
    const { addExpectationResult } = prototype;
    /** @type {import('./outcome.js').AddResult} */
    prototype.addExpectationResult = function (passed, result, wasThrown) {
      if (!this.reportedDone) outcome.add(passed, result);
      addExpectationResult.call(this, passed, result, wasThrown);
    };
  }
  // A spec adds what it throws to its results, but a suite does not.
  const method = Suite.prototype.handleException ? 'handleException' : 'onException';
  const handle = Suite.prototype[method];
  Suite.prototype[method] = function (/** @type {unknown} */ error) {
    if (loadingFile()) recorder.noteBroken(loadingFile(), error);
    else outcome.add(false, { error });
    handle.call(this, error);
  };
}

/** Works below the settings, which any helper could change again. @param {Core} core */
function runAllInOrder({ classes }) {
  const { Order, QueueRunner } = classes;
  classes.Order = function () {
    return new Order({ random: false });
  };
  classes.QueueRunner = function (/** @type {Queue} */ queue) {
    if (!queue.isLeaf) return new QueueRunner({ ...queue, completeOnFirstError: false, SkipPolicy: classes.NeverSkipPolicy });
    // The queue of a spec that is left out lacks its body.
    const prepare = queue.queueableFns.map((step) => preparers.get(step)).find(Boolean);
    return new QueueRunner(prepare?.(queue) ?? queue);
  };
}

/** @param {import('../../launch.js').Installation} installation */
function adapt(installation) {
  patchCore(installation, (core, runner, configFile) => {
    watchFiles(runner, configFile);
    watchDefinitions(core);
    watchResults(core);
    runAllInOrder(core);
  });
}

module.exports = { adapt };
