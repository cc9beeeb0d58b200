// Replays a test of node:test, as a new test that the runner never hears of. Node thus supplies `t` and runs the hooks.
'use strict';
const { fixedError } = require('../../failure.js');
const { ancestorsOf } = require('../../tree.js');

/** @typedef {import('./internals.js').Test} Test */

const SILENT_REPORTER = new Proxy({}, { get: () => () => {} });
const UNFINISHED = fixedError('A subtest did not finish before its parent');

/** What the test threw, out of the runner's wrapping. @param {any} error @returns {unknown} */
const unwrap = (error) => (error?.code === 'ERR_TEST_FAILURE' && typeof error.cause === 'object' && error.cause ? unwrap(error.cause) : error);

/** Those of a test that has run, and of its subtests. @param {Test} test @returns {unknown[]} */
function errorsOf(test) {
  const ofSubtests = test.subtests.filter(({ isTodo }) => !isTodo).flatMap(errorsOf);
  if (test.passed) return ofSubtests;
  if (test.error?.failureType === 'subtestsFailed' && ofSubtests.length > 0) return ofSubtests;
  return [test.error ? unwrap(test.error) : UNFINISHED, ...ofSubtests];
}

/** @param {Test} test @param {Test | null} parent */
function copyOf(test, parent) {
  const Test = Object.getPrototypeOf(test.root).constructor;
  const { name, fn, only, concurrency, expectedAssertions, expectFailure } = test;
  const copy = new Test({ name, fn, parent, only, plan: expectedAssertions, expectFailure });
  // Without `postRun`, the runner neither reports the copy nor starts the next test.
  return Object.assign(copy, { fn, concurrency, skipped: false, timeout: null, reporter: SILENT_REPORTER, postRun() {} });
}

/** @param {Function} fn @param {any} context @returns {unknown} */
function callHook(fn, context) {
  if (fn.length !== 2) return fn.call(context, context);
  return new Promise((resolve, reject) => fn.call(context, context, (/** @type {unknown} */ error) => (error ? reject(error) : resolve(undefined))));
}

/** Node numbers the snapshots of each name as they are taken. @param {Test} root @returns {() => void} what goes back to the present numbers */
function saveSnapshotNumbers({ harness }) {
  const files = () => [...(harness.snapshotManager?.cache.values() ?? [])];
  const saved = new Map(files().map((file) => [file, new Map(file.nameCounts)]));
  return () => files().forEach((file) => (file.nameCounts = new Map(saved.get(file))));
}

/**
 * Call before the test's ordinary run.
 * @param {Test} test @param {Test['run']} run the runner's own @param {Test} [failedGroup] the one whose before hook kept it from running
 * @returns {import('../../shield.js').Replayable}
 */
function replayable(test, run, failedGroup) {
  const groups = ancestorsOf(test);
  const hooks = failedGroup ? groups.slice(groups.indexOf(failedGroup)).flatMap((group) => group.hooks.before) : [];
  const pendingHooks = hooks.filter(({ passed }) => !passed);
  // The copy's parent has the real one's each-hooks, but no before hooks, and a count of running tests that does not matter.
  const parent = Object.create(test.parent, { hooks: { value: { ...test.parent?.hooks, before: [] } } });
  // `t.fullName` climbs until it meets the root.
  if (test.parent === test.root) parent.root = parent;
  const restoreSnapshotNumbers = saveSnapshotNumbers(test.root);
  return {
    async replay(attempt) {
      for (const { fn } of pendingHooks) if (!attempt.failed) await attempt.step(() => callHook(fn, /** @type {any} */ (parent.getRunArgs()).ctx));
      if (attempt.failed) return;
      restoreSnapshotNumbers();
      const copy = copyOf(test, parent);
      let running;
      await attempt.step(() => (running = run.call(copy)));
      if (attempt.failed) copy.abortController.abort();
      await running;
      copy.mock?.reset();
      errorsOf(copy).forEach((error) => attempt.fail(error));
    },
  };
}

module.exports = { errorsOf, replayable, unwrap };
