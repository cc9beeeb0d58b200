// Evaluates the conditions of a specification, without mbfl's own checker.
'use strict';

/** The nodes of a chain, each once. @param {any} node @param {string} field */
function reach(node, field) {
  const nodes = new Set();
  for (let next = node; typeof next === 'object' && next !== null && !nodes.has(next); next = next[field]) nodes.add(next);
  return [...nodes];
}

/** @param {string[]} names @param {string} text @returns {(values: unknown[]) => unknown} gives undefined if the expression throws */
function compile(names, text) {
  return new Function('reach', `'use strict'; return ([${names}]) => { try { return (${text}); } catch { return undefined; } };`)(reach);
}

/** Yields the calls of `old` under a syntax node. */
function* oldCallsIn(node) {
  if (node.type === 'CallExpression' && node.callee.name === 'old') yield node;
  else for (const child of Object.values(node)) if (typeof child === 'object' && child !== null) yield* oldCallsIn(child);
}

/**
 * @param {string[]} parameters @param {string} text a postcondition
 * @returns {(args: unknown[]) => (result: unknown) => unknown} to be called at entry, and what it gives at exit
 */
function compilePostcondition(parameters, text) {
  const calls = [...oldCallsIn(require('../baseline/semantics').parse(text))].sort((a, b) => a.start - b.start);
  const olds = calls.map(({ arguments: [{ start, end }] }) => compile(parameters, text.slice(start, end)));
  const rest = calls.reduceRight((edited, { start, end }, index) => `${edited.slice(0, start)}$old[${index}]${edited.slice(end)}`, text);
  const holds = compile(['result', '$old', ...parameters], rest);
  return (args) => {
    const values = olds.map((old) => old(args));
    return (result) => holds([result, values, ...args]);
  };
}

/**
 * @typedef {object} Contract
 * @property {string} name
 * @property {string[]} parameters
 * @property {string[]} preconditions
 * @property {string[]} postconditions
 */

/**
 * @param {Contract} contract @param {Function} original
 * @param {(side: 'preconditions' | 'postconditions', index: number) => void} onBroken
 * @returns {Function} the same, but it reports each condition that a call breaks
 */
function watching({ parameters, preconditions, postconditions }, original, onBroken) {
  const before = preconditions.map((text) => compile(parameters, text));
  const after = postconditions.map((text) => compilePostcondition(parameters, text));
  return (...args) => {
    before.forEach((holds, index) => holds(args) || onBroken('preconditions', index));
    const pending = after.map((enter) => enter(args));
    const result = original(...args);
    pending.forEach((holds, index) => holds(result) || onBroken('postconditions', index));
    return result;
  };
}

module.exports = { watching };
