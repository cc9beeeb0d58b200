// Replays a Vitest test as the only test of a made-up file, so that Vitest supplies its fixtures and runs its hooks.
'use strict';
const { inspect } = require('node:util');
const { addEarlyNames } = require('./early.js');

/**
 * @typedef {object} Task A test, a suite or a file.
 * @property {string} type
 * @property {string} name
 * @property {string} mode
 * @property {Task} [suite]
 * @property {Task & {filepath: string, projectName?: string}} file
 * @property {Task[]} tasks
 * @property {{state: string, errors?: unknown[], pending?: boolean}} [result]
 * @property {{signal?: AbortSignal, _local?: boolean, expect: {setState: (state: object) => void}}} context
 * @property {boolean} [fails]
 * @property {unknown} [promises]
 *
 * @typedef {object} Library What `@vitest/runner` exports.
 * @property {(task: Task) => () => unknown} getFn
 * @property {(suite: Task) => Record<string, Function[]>} [getHooks] Early versions keep hooks to themselves.
 * @property {(suite: object, hooks: object) => void} [setHooks] Versions 1 to 4 only.
 * @property {(files: string[], runner: object) => Promise<object[]>} startTests
 *
 * @typedef {object} Runner
 * @property {object} [config]
 * @property {(test: Task) => unknown} prepareRun
 * @property {(...args: unknown[]) => unknown} prepareTry
 * @property {(test: Task) => unknown} callBody
 * @property {Function} [onAfterTryTask]
 */

const NO_EXPECTATIONS = { assertionCalls: 0, isExpectingAssertions: false, expectedAssertionsNumber: null };
const NO_HOOKS = { beforeAll: [], afterAll: [], beforeEach: [], afterEach: [], aroundAll: [], aroundEach: [] };

/** @param {Task} task @returns {Task[]} the file, then the suites from the outermost */
function suitesAround(task) {
  if ('filepath' in task) return [];
  // Early versions put a suite without a name or a parent between a file and what it defines.
  const parent = task.suite && (task.suite.name || task.suite.suite || task.file.file) ? task.suite : task.file;
  return [...suitesAround(parent), parent];
}

/** @type {object | undefined} */
let blankFile;

/** @param {Library} library @param {Runner} runner @returns {Promise<object>} a file that Vitest knows to have no hooks */
async function createBlankFile({ setHooks, startTests }, runner) {
  if (!setHooks) {
    const collector = { config: { ...runner.config, setupFiles: [] }, importFile() {} };
    const [collected] = await startTests(['replay'], collector);
    // Vitest goes on using the runner that collected last.
    Object.setPrototypeOf(collector, runner);
    return collected;
  }
  const file = { id: 'replay', type: 'suite', name: '', meta: {} };
  setHooks(file, NO_HOOKS);
  return file;
}

/** The first error that Vitest has kept. Its values are text already, and must not be quoted again. @param {Task} test */
function reportedError(test) {
  const { name, message = 'The test did not pass', stack, actual, expected } = /** @type {any} */ (test.result?.errors?.[0]) ?? {};
  const verbatim = (/** @type {string | undefined} */ text) => (text === undefined || text === 'undefined' ? undefined : { [inspect.custom]: () => text });
  return { name, message, stack, actual: verbatim(actual), expected: verbatim(expected) };
}

/**
 * @param {Library} library @param {Runner} runner @param {Task} test
 * @param {(() => unknown)[]} pendingHooks the before-all hooks that have yet to succeed
 * @returns {import('../../shield.js').Replayable}
 */
function replayable(library, runner, test, pendingHooks) {
  // Vitest would add a listener on every run.
  if (test.context.signal) test.context.signal.addEventListener = () => {};
  return {
    async replay(attempt) {
      for (const hook of pendingHooks) if (!attempt.failed) await attempt.step(hook);
      if (attempt.failed) return;
      blankFile ??= await createBlankFile(library, runner);
      const file = Object.assign(blankFile, { mode: 'run', tasks: [test], result: undefined });
      const ordinary = { mode: test.mode, result: test.result };
      Object.assign(test, { mode: 'run', result: undefined, promises: undefined });
      if (test.context._local) test.context.expect.setState(NO_EXPECTATIONS);
      // Caught by the attempt, an error is spared Vitest's serializing and diffing. A `test.fails` needs Vitest to see it.
      const runTask = async () => {
        if (test.fails) return runner.callBody(test);
        await attempt.step(() => runner.callBody(test));
        if (attempt.failed && test.result) test.result.state = 'fail';
      };
      const standIn = {
        config: runner.config,
        onBeforeRunFiles: (/** @type {object[]} */ files) => files.push(file),
        onBeforeRunTask: runner.prepareRun.bind(runner),
        onBeforeTryTask: runner.prepareTry.bind(runner),
        onAfterTryTask: (/** @type {unknown[]} */ ...args) => attempt.failed || runner.onAfterTryTask?.(...args),
        runTask,
      };
      await library.startTests([], addEarlyNames(standIn));
      if (!attempt.failed && test.result?.state !== 'pass') attempt.fail(reportedError(test));
      Object.assign(test, ordinary);
    },
  };
}

module.exports = { replayable, reportedError, suitesAround };
