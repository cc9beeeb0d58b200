// Replays a test of jest-circus.
'use strict';
const { isGeneratorFunction } = require('node:util').types;
const { callWithDone } = require('../../attempt.js');
const { ancestorsOf } = require('../../tree.js');

/**
 * @typedef {{type: string, fn: Function}} Hook
 * @typedef {{type: 'describeBlock', name: string, parent?: Block, hooks: Hook[], children: (Block | Test)[]}} Block
 * @typedef {{type: 'test', name: string, parent: Block, fn: Function, mode?: string, concurrent: boolean, failing: boolean, errors: unknown[]}} Test
 *
 * @typedef {object} Expect
 * @property {() => {suppressedErrors: unknown[], snapshotState: {_counters: Map<string, number>, save: () => object}}} getState
 * @property {(state: object) => void} setState
 * @property {() => {error: Error}[]} extractExpectedAssertionsErrors
 */

/** @param {Block[]} blocks @param {string} kind */
const hooksOf = (blocks, kind) => blocks.flatMap(({ hooks }) => hooks.filter(({ type }) => type === kind));

/** Jest runs a generator as if each `yield` were an `await`. @param {Generator} generator */
async function drive(generator) {
  let next = generator.next();
  while (!next.done) next = await Promise.resolve(next.value).then((value) => generator.next(value), (error) => generator.throw(error));
}

/** @param {Function} fn @param {object} context */
const call = (fn, context) => (isGeneratorFunction(fn) ? drive(fn.call(context)) : callWithDone(fn, context));

/** Unlike a hook, a test may return nothing but a promise. @param {Function} fn @param {object} context */
function callBody(fn, context) {
  const result = call(fn, context);
  if (result !== undefined && typeof result?.then !== 'function') throw new Error('test functions can only return Promise or undefined');
  return result;
}

/** The body of a `test.failing`. @param {Function} fn @param {object} context */
async function expectFailure(fn, context) {
  try {
    await callBody(fn, context);
  } catch {
    return;
  }
  throw new Error('Failing test passed even though it was supposed to fail');
}

/**
 * Adds what `expect` keeps for each test to a replay. Call before the test's ordinary run, as each replay starts from the
 * snapshot numbers of that moment.
 * @param {Expect} expect @param {import('../../attempt.js').Replay} replay @returns {import('../../attempt.js').Replay}
 */
function withExpectations(expect, replay) {
  const { snapshotState } = expect.getState();
  const snapshotNumbers = new Map(snapshotState._counters);
  return async (attempt) => {
    snapshotState._counters = new Map(snapshotNumbers);
    await replay(attempt);
    for (const error of expect.getState().suppressedErrors) attempt.fail(error);
    for (const { error } of expect.extractExpectedAssertionsErrors()) attempt.fail(error);
    expect.setState({ suppressedErrors: [] });
  };
}

/** @param {Expect} expect */
function keepSnapshotsUnsaved(expect) {
  expect.getState().snapshotState.save = () => ({ deleted: false, saved: false });
}

/**
 * Call before the test's ordinary run.
 * @param {Test} test @param {Expect} expect @param {Hook} [failedHook] the before-all hook that keeps it from running
 * @returns {import('../../attempt.js').Replay}
 */
function prepareReplay(test, expect, failedHook) {
  const blocks = ancestorsOf(test);
  const beforeAll = hooksOf(blocks, 'beforeAll');
  const before = [...(failedHook ? beforeAll.slice(beforeAll.indexOf(failedHook)) : []), ...hooksOf(blocks, 'beforeEach')];
  const after = hooksOf(blocks.toReversed(), 'afterEach');

  return withExpectations(expect, async (attempt) => {
    const context = Object.create(null);
    for (const { fn } of before) if (!attempt.failed) await attempt.step(() => call(fn, context));
    if (!attempt.failed) await attempt.step(() => (test.failing ? expectFailure : callBody)(test.fn, context));
    for (const { fn } of after) await attempt.step(() => call(fn, context));
  });
}

module.exports = { keepSnapshotsUnsaved, prepareReplay, withExpectations };
