// The internals of tap 14 to 16, where a parent runs the hooks and teardowns of its tests.
'use strict';
const { TERSE } = require('./failures.js');

/** @typedef {import('./failures.js').Test} Test */

/** @type {(test: Test, done: () => void) => void} The root's own. */
let runBeforeEach;

/** @param {Test} test */
async function tearDown(test) {
  for (const action of test.onTeardown.splice(0)) {
    try {
      await action.call(test);
    } catch (error) {
      test.threw(error);
    }
  }
}

/** @type {import('./failures.js').Era} */
module.exports = {
  prepare(root) {
    ({ runBeforeEach } = root);
    // `run` does it instead, within the test's coverage.
    root.runBeforeEach = (/** @type {Test} */ test, /** @type {() => void} */ done) => (test.parent === root ? done() : runBeforeEach(test, done));
  },

  listen(test, listener) {
    const { printResult } = test;
    test.printResult = (/** @type {boolean} */ ok, /** @type {string} */ message, /** @type {any} */ given, /** @type {boolean} */ isSubtest) => {
      const extra = given ?? {};
      const passed = extra.expectFail ? !ok : ok;
      const counts = !isSubtest && !extra.skip && !extra.todo;
      if (!counts || listener(passed, message, extra)) printResult(ok, message, passed ? extra : { ...extra, ...TERSE }, isSubtest);
    };
  },

  run(test, runMain, done) {
    const finish = () => (test.onTeardown?.length > 0 ? void tearDown(test).then(done) : done());
    runBeforeEach(test, () => runMain.call(test, finish));
  },

  optionsOfCopy: (test) => ({ context: test.parent.context }),

  rewindSnapshots(root) {
    const key = Object.getOwnPropertySymbols(root).find(({ description }) => description === '_snapshot');
    const snapshots = key ? root[key] : {};
    const { indexes } = snapshots;
    snapshots.indexes = new Map();
    return () => (snapshots.indexes = indexes);
  },
};
