// The internals of tap 18 and later, where plug-ins give a test its hooks when it is made.
'use strict';
const { TERSE } = require('./failures.js');

/** @type {import('./failures.js').Era} */
module.exports = {
  prepare(root) {
    // This also tells the command to lift its limit on the file.
    root.setTimeout(0);
    // So far, this can only save snapshots.
    root.onEOF = () => {};
  },

  listen(test, listener) {
    for (const method of ['pass', 'fail']) {
      const original = test[method];
      const passed = method === 'pass';
      test[method] = (/** @type {unknown} */ first, /** @type {unknown} */ second) => {
        /** @type {any[]} */
        const [message = '(unnamed test)', extra = {}] = first && typeof first === 'object' ? [undefined, first] : [first, second ?? {}];
        if (!extra.skip && !extra.todo && !listener(passed, message, extra)) return passed;
        return original(message, passed ? extra : { ...extra, ...TERSE });
      };
    }
  },

  run: (test, runMain, done) => runMain.call(test, done),

  // Under another spelling of their file, the copy numbers its snapshots anew.
  optionsOfCopy: (test) => ({ ...TERSE, snapshotFile: test.snapshotFile?.replace(/[^/]*$/, './$&') }),

  rewindSnapshots: () => () => {},
};
