// Replays a test of tape, without its subtests.
'use strict';
// Taken now, as tests may fake it.
const { setImmediate } = require('node:timers');
const { turn } = require('../../attempt.js');
const { playToEnd } = require('../../ending.js');
const { Execution, onFailure } = require('./execution.js');

/** @typedef {import('./copy.js').Test} Test */

/** Leaves what a subtest does to its parent: it counts towards the plan and, where there is none, ends the parent. @param {Test} copy */
function omitSubtests(copy) {
  copy.test = () => {
    if (!copy.calledEnd) copy.pass();
    setImmediate(() => copy._plan === undefined && !copy.calledEnd && !copy.ended && copy._end());
  };
}

/** A subtest may use its parent's `t`, which must not notice the replays. @param {Test} parent @param {Partial<Test>} methods @returns what undoes it */
function divert(parent, methods) {
  const { _assert, end, teardown, test } = parent;
  Object.assign(parent, { end() {}, test() {} }, methods);
  return () => Object.assign(parent, { _assert, end, teardown, test });
}

/**
 * @param {Test} test @param {() => Test} makeCopy @param {Test[]} parents those in progress @param {unknown[]} errors of its ordinary run
 * @returns {import('../../shield.js').Replayable}
 */
const replayable = (test, makeCopy, parents, errors) => ({
  async replay(attempt) {
    const fail = (/** @type {unknown} */ error) => attempt.fail(error);
    const copy = makeCopy();
    omitSubtests(copy);
    const execution = new Execution(test, copy, fail);
    const undos = parents.map((parent) => divert(parent, { _assert: onFailure(makeCopy(), fail)._assert, teardown: copy.teardown }));
    await playToEnd(attempt, () => execution.run(), () => execution.cutShort(), errors);
    if (undos.length > 0) await turn();
    for (const undo of undos) undo();
  },
});

module.exports = { replayable };
