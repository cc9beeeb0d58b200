// Reports and replays the tests of jest-jasmine2, which is Jest's framework before version 27.
'use strict';
const { keepSnapshotsUnsaved, withExpectations } = require('./replay.js');
const { refuel } = require('../../metering.js');
const recorder = require('../../recorder.js');

/**
 * @typedef {import('../../register.js').Identity} Identity
 * @typedef {{fn: Function}} Step A hook or a body. Jest has made each take a `done` callback.
 * @typedef {{children: (Suite | Spec)[]}} Suite
 *
 * @typedef {object} Spec
 * @property {Step} queueableFn
 * @property {() => {befores: Step[], afters: Step[]}} beforeAndAfterFns
 * @property {() => object} userContext
 * @property {() => string} getFullName
 * @property {() => void} disable
 * @property {(enabled?: boolean) => string} status
 * @property {(error: unknown) => void} onException
 * @property {(onComplete: () => void, enabled?: boolean) => void} execute
 * @property {{status: string, failedExpectations: {error?: unknown}[]}} result
 */

/** @type {Step} */
const REFUEL = {
  fn(/** @type {() => void} */ done) {
    refuel();
    done();
  },
};

/** @param {Suite | Spec} node @returns {Spec[]} */
const specsIn = (node) => ('children' in node ? node.children.flatMap(specsIn) : [node]);

/** @param {Step} step @param {object} context */
function call({ fn }, context) {
  return new Promise((resolve, reject) => {
    const done = (/** @type {unknown} */ error) => (error ? reject(error) : resolve(undefined));
    fn.call(context, Object.assign(done, { fail: reject }));
  });
}

/** @param {Spec} spec @param {any} env Jasmine's @returns {import('../../attempt.js').Replay} */
function prepareReplay(spec, env) {
  const { befores, afters } = spec.beforeAndAfterFns();
  return async (attempt) => {
    const { fail, spyOn } = env;
    const context = spec.userContext();
    /** @type {(() => void)[]} */
    const undos = [];
    // Jasmine takes the test for finished, and would leave failures and spies to its suite.
    env.fail = (/** @type {unknown} */ error) => attempt.fail(error);
    env.spyOn = (/** @type {object} */ object, /** @type {string} */ key, /** @type {unknown[]} */ ...rest) => {
      const original = Object.getOwnPropertyDescriptor(object, key);
      undos.unshift(() => (original ? Object.defineProperty(object, key, original) : Reflect.deleteProperty(object, key)));
      return spyOn.call(env, object, key, ...rest);
    };
    // Jasmine goes on after a hook has failed.
    for (const step of [...befores, spec.queueableFn, ...afters]) await attempt.step(() => call(step, context));
    Object.assign(env, { fail, spyOn });
    for (const undo of undos) undo();
  };
}

/** @param {Spec} spec @param {Identity} identity @param {any} realm */
function watchSpec(spec, identity, realm) {
  const { execute, onException } = spec;
  // Jasmine's own function gives the hooks only once.
  const { befores, afters } = spec.beforeAndAfterFns();
  spec.beforeAndAfterFns = () => ({ befores, afters: [REFUEL, ...afters] });
  /** @type {unknown[]} Jasmine keeps only the text of an assertion's error. */
  const thrown = [];
  spec.onException = (error) => {
    thrown.push(error);
    onException.call(spec, error);
  };
  spec.execute = (onComplete, enabled) => {
    if (!['passed', 'failed'].includes(spec.status(enabled))) return execute.call(spec, onComplete, enabled);
    const replay = withExpectations(realm.expect, prepareReplay(spec, realm.jasmine.getEnv()));
    async function finish() {
      const { status, failedExpectations } = spec.result;
      const errors = status === 'failed' ? [...thrown, ...failedExpectations.map((each) => each.error || each)] : [];
      if (status === 'pending') recorder.skipTest();
      else await recorder.finishTest(identity, recorder.endStretch(errors), { replay, realm });
      onComplete();
    }
    recorder.beginTest(identity);
    return execute.call(spec, finish, enabled);
  };
}

/** @param {(name: string) => Identity} identify @param {{global: any}} environment @param {{requireInternalModule: Function}} runtime */
function watchJasmine(identify, { global: realm }, runtime) {
  const { requireInternalModule } = runtime;
  // Jest loads modules of its own between making Jasmine and loading the tests.
  runtime.requireInternalModule = (/** @type {unknown[]} */ ...args) => {
    const env = realm.jasmine?.getEnv();
    if (env) {
      runtime.requireInternalModule = requireInternalModule;
      const { execute } = env;
      env.execute = (/** @type {unknown[]} */ ...rest) => {
        keepSnapshotsUnsaved(realm.expect);
        for (const spec of specsIn(env.topSuite())) {
          const identity = identify(spec.getFullName());
          if (identity.isWanted) watchSpec(spec, identity, realm);
          else spec.disable();
        }
        return execute.apply(env, rest);
      };
    }
    return requireInternalModule.apply(runtime, args);
  };
}

module.exports = { watchJasmine };
