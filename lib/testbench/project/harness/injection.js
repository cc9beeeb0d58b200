// Turns the text of a mutant into code that a hook can pass to `eval`. lib/instrument/hooks.cpp has the other half.
'use strict';
const { Script } = require('node:vm');

/**
 * @typedef {object} Experiment Mutants for one hook.
 * @property {number} hook
 * @property {'expression' | 'statement' | 'insertion'} form
 * @property {boolean} canAwait Whether the hook stands in an async function.
 * @property {string[]} names Those of the module that a compiler may have renamed.
 * @property {string} original The text that changes nothing.
 * @property {string} frame If not empty, the text for the hook, and the others stand in the place of its `SITE`.
 * @property {string[]} calls What `__mbfl_call(0)` and so on stand for, in a frame.
 * @property {boolean} isCondition Whether only the truth of the site matters.
 * @property {string[]} texts
 * @property {number[]} variants The number of each text.
 */

const SITE = '__mbfl_site';
/** To word a TypeError, V8 parses its function again. */
const CASES_IN_A_FUNCTION = 8;
const AWAIT = /\bawait\b/;

/** It gives `{jump, value}`: 0 for no jump, 1 for `break`, 2 for `continue` and 3 for `return`. @param {string} text @param {boolean} awaits @param {boolean} isInsertion */
function statementCode(text, awaits, isInsertion) {
  const loop = `for (let __mbfl_again = false; ; __mbfl_again = true) {
    if (__mbfl_again) return void (__mbfl_jump = 2);
    {${text}\n}
    return void (__mbfl_jump = 0);
  }
  __mbfl_jump = 1;`;
  const steps = `let __mbfl_jump = 3; const __mbfl_value = ${awaits ? 'await (async ' : '('}() => {${loop}})();`;
  const ending = `${isInsertion ? '__mbfl_jump && ' : ''}{jump: __mbfl_jump, value: __mbfl_value}`;
  return awaits ? `(async () => {${steps} return [${ending}]})()` : `(() => {${steps} return ${ending}})()`;
}

/** Code that awaits gives a promise of an array, so that its own value may be a promise. @param {Experiment} experiment @param {string} text */
function codeFor({ form, canAwait, names }, text) {
  const awaits = canAwait && AWAIT.test(text);
  const expression = awaits ? `(async () => [(${text}\n)])()` : `(${text}\n)`;
  const declarations = names.filter((name) => text.includes(name)).map((name) => `const ${name} = __mbfl_read('${name}');`);
  return { awaits, code: `{${declarations.join('')}${form === 'expression' ? expression : statementCode(text, awaits, form === 'insertion')}}` };
}

/** The frame, with a choice among the original and the texts of those indices, which ascend. @param {Experiment} experiment @param {number[]} indices */
function framed({ frame, original, calls, texts, variants }, indices) {
  let choice = `return (${original}\n)`;
  for (let first = 0; first < indices.length; first += CASES_IN_A_FUNCTION) {
    const part = indices.slice(first, first + CASES_IN_A_FUNCTION);
    const cases = part.map((index) => `case ${variants[index]}: return (${texts[index]}\n);`).join('');
    choice = `if (__mbfl_variant >= ${variants[part[0]]}) return (() => {switch (__mbfl_variant) {${cases}}})();${choice}`;
  }
  const thunks = calls.map((call) => `() => (${call}\n)`).join();
  return frame.replace(SITE, () => `__mbfl_m.choose((__mbfl_variant, __mbfl_call) => {${choice}}, [${thunks}], globalThis)`);
}

/** Private names parse only in their class, so they are respelled. @param {string} code */
function parses(code) {
  try {
    return Boolean(new Script(`({method() {${code.replaceAll('#', '_')}}})`));
  } catch {
    return false;
  }
}

/** Those of `indices` that can stand in the frame. @param {Experiment} experiment @param {number[]} indices @returns {number[]} */
function parsingAmong(experiment, indices) {
  if (parses(codeFor(experiment, framed(experiment, indices)).code)) return indices;
  if (indices.length <= 1) return [];
  const half = indices.length >> 1;
  return [...parsingAmong(experiment, indices.slice(0, half)), ...parsingAmong(experiment, indices.slice(half))];
}

module.exports = { codeFor, framed, parses, parsingAmong };
