// Runs a case's program and oracle on an input, and says what a test of that input would find.
'use strict';
const fs = require('node:fs');
const { isDeepStrictEqual, types } = require('node:util');
const { load, print } = require('../../baseline/sandbox');
const { fileOf } = require('../cases');

/**
 * @typedef {object} Test
 * @property {any[]} input
 * @property {{kind: 'return' | 'throw' | 'error', value: any}} expected for an Error, `value` is its name and message
 * @property {'passes' | 'fails' | 'hangs'} verdict
 * @property {number[]} lines the lines of the oracle that the input reaches
 */

const ORACLE_STEPS = 1e6;
const LONGEST_OUTPUT = 20000;
/** Errors that the engine raises. A test would not expect one, and its wording depends on the source. */
const ACCIDENT = /^(TypeError|ReferenceError): (Cannot |.* is not )/;

/** Data that can be written as a literal. @param {any} value */
const isPlain = (value) => typeof value !== 'function' && !types.isNativeError(value)
  && (typeof value !== 'object' || value === null || Object.values(value).every(isPlain));

/** @param {{kind: string, value: any}} outcome of a run in the sandbox */
const isWritable = (outcome) => outcome.kind !== 'runaway' && print(outcome, LONGEST_OUTPUT) !== null && isPlain(outcome.value);

/** @param {import('../cases').Case} one @returns {(input: any[]) => Test | undefined} undefined if the input makes no fair test */
function judgeFor(one) {
  const program = load(fs.readFileSync(fileOf(one, '.js'), 'utf8'));
  const oracle = load(fs.readFileSync(fileOf(one, '.oracle.js'), 'utf8'), { coverage: true });

  function examine(json) {
    const { kind, value, steps } = oracle.run(json, ORACLE_STEPS);
    if (!isWritable({ kind, value }) || (kind === 'error' && ACCIDENT.test(value))) return undefined;
    const lines = [];
    oracle.hits.forEach((count, line) => count > 0 && lines.push(line));
    const actual = program.run(json, 20 * steps + 50000);
    // The two run in different realms, and cloning gives their values the same prototypes.
    const agree = actual.kind === kind && isWritable(actual) && isDeepStrictEqual(structuredClone(actual.value), structuredClone(value));
    const verdict = actual.kind === 'runaway' ? 'hangs' : agree ? 'passes' : 'fails';
    return { input: JSON.parse(json), expected: { kind, value }, verdict, lines };
  }

  const seen = new Map();
  return (input) => {
    const json = JSON.stringify(input);
    if (!seen.has(json)) seen.set(json, examine(json));
    return seen.get(json);
  };
}

module.exports = { judgeFor };
