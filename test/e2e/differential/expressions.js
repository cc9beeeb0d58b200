// Fills the templates of grammar.js with random expressions over the variables in scope.
'use strict';
const { FORMS, LITERALS, OPERANDS } = require('./grammar.js');

/** @typedef {{name: string, type: string, writable: boolean}} Variable */
/** @typedef {{name: string, parameters: string[]}} Signature */
/** @typedef {{random: import('./random.js').Random, variables: Variable[], callees: Signature[]}} Context */

const TYPES = Object.keys(LITERALS);
const PLACEHOLDER = /<([^\s<>][^<>]*)>/g;

/** @param {Context} context @param {string} type @param {number} depth @returns {string} */
function expression(context, type, depth) {
  const { random, variables, callees } = context;
  if (type in OPERANDS) return random.pick(OPERANDS[type]);
  if (type === 'list' || type === 'scalars') {
    return random.several(0, 3, () => expression(context, type === 'list' ? 'any' : 'scalar', depth)).join(', ');
  }
  if (type === 'shorthand') return random.pick(variables).name;
  if (!TYPES.includes(type)) return fill(context, random.pick(FORMS[type]), depth);
  if (type === 'any' && random.chance(70)) return expression(context, random.pick(TYPES.slice(0, -1)), depth);
  if (depth <= 0 || random.chance(15)) {
    const candidates = variables.filter((variable) => variable.type === type);
    return candidates.length > 0 && random.chance(50) ? random.pick(candidates).name : random.pick(LITERALS[type]);
  }
  if (type === 'any' && callees.length > 0 && random.chance(25)) return call(context, random.pick(callees), depth - 1);
  return fill(context, random.pick(FORMS[type]), depth - 1);
}

/**
 * Passes on less fuel than the caller has, which bounds recursion.
 * @param {Context} context @param {Signature} callee @param {number} depth
 */
function call(context, callee, depth) {
  const values = callee.parameters.map((type) => expression(context, type, depth));
  return `${callee.name}(${['fuel - 1', ...values].join(', ')}${context.random.chance(10) ? ',' : ''})`;
}

/** @param {Context} context @param {string} template @param {number} depth @returns {string} */
function fill(context, template, depth) {
  const { random, variables } = context;
  return template.replace(PLACEHOLDER, (_, /** @type {string} */ inside) => {
    if (inside.includes('|')) return random.pick(inside.split('|')).replace(/^OR$/, '||');
    if (!inside.startsWith('$')) return expression(context, inside, depth);
    return random.pick(variables.filter(({ type, writable }) => writable && type === inside.slice(1))).name;
  });
}

module.exports = { TYPES, call, expression, fill };
