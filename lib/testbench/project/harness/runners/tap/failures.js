// Gets real errors out of tap, which would only print them.
'use strict';
const { fixedError } = require('../../failure.js');
const { closeTrace } = require('../../tracing.js');

/**
 * @typedef {object} TestState The root, a test, or a process that counts as one.
 * @property {string} name
 * @property {Record<string, any>} options
 * @property {boolean} [registered] The root's, from version 18: whether it catches errors yet.
 * @property {boolean} bail
 * @property {boolean} writeSnapshot
 * @property {{bail: boolean}} parser
 * @property {() => boolean} passing
 * @property {(done: () => void) => void} runMain
 * @property {(milliseconds?: number) => void} setTimeout
 * @property {(kind: Function, options: Record<string, any>, caller?: Function) => unknown} sub Adds a subtest.
 * @property {(error: unknown, extra?: object, isFromSubtest?: boolean) => void} threw
 * @property {(isSubtest: boolean) => void} [endAll]
 *
 * @typedef {TestState & import('node:stream').Readable & Record<string | symbol, any>} Test
 * @typedef {{skip?: unknown, todo?: unknown, found?: unknown, wanted?: unknown, diff?: string, origin?: unknown}} Extra What an assertion tells.
 * @typedef {(passed: boolean, message: unknown, extra: Extra) => boolean} Listener Hears an assertion, and says whether tap may too.
 *
 * @typedef {object} Era What differs between the versions before 18 and the later ones.
 * @property {(root: Test) => void} prepare
 * @property {(test: Test, listener: Listener) => void} listen
 * @property {(test: Test, runMain: Test['runMain'], done: () => void) => void} run Runs a test with its each-hooks and teardowns.
 * @property {(test: Test) => object} optionsOfCopy Where they differ from the test's.
 * @property {(root: Test) => () => void} rewindSnapshots Lets a copy read its snapshots from the first, and gives what undoes that.
 */

/** With these, tap neither writes YAML nor reads the source around a failure. */
const TERSE = { at: null, stack: '', diagnostic: false };
const UNEXPLAINED = fixedError('The test failed outside its assertions, as by a wrong plan or exit status');

/** @param {unknown} message @param {Extra} extra */
function errorOf(message, { found, wanted, diff, origin }) {
  const cause = [origin, wanted === undefined && found].find((value) => value instanceof Error);
  if (cause) return cause;
  // Of objects, tap often tells only the difference.
  if (diff && found === undefined && wanted === undefined) return new Error(`${message}\n${diff}`);
  return Object.assign(new Error(String(message)), { actual: found, expected: wanted });
}

/** Passes on what goes wrong in a test and its subtests. @param {Test} test @param {Era} era @param {(error: unknown) => void} fail */
function onFailure(test, era, fail) {
  const { threw } = test;
  test.threw = (error, ...rest) => {
    fail(error);
    return threw.call(test, error, ...rest);
  };
  if (!test.sub) return;
  era.listen(test, (passed, message, extra) => {
    if (passed) return true;
    closeTrace();
    fail(errorOf(message, extra));
    return true;
  });
  test.on('subtestAdd', (subtest) => onFailure(subtest, era, fail));
}

module.exports = { TERSE, UNEXPLAINED, errorOf, onFailure };
