// Recognizes what mbfl adds to a file that it instruments in place.
'use strict';
const { ts } = require('./parse');

/** @typedef {import('./parse').Node} Node */

const METER_VARIABLE = '__mbfl_m';
const METER_FUNCTION = '__mbfl_meter';
const METER = `(${METER_VARIABLE}||${METER_FUNCTION}())`;
const STEP = `--${METER}.fuel<0&&${METER}.stop()`;
const COUNT = `${METER}.counts[N]++`;
const SEE = `${METER}.see`;

/** Whether it only counts, or spends fuel. @param {Node} node */
function isTick(node) {
  if (ts.isCommaExpression(node)) return isTick(node.right) && isTick(node.left);
  if (ts.isPostfixUnaryExpression(node)) return node.getText().replace(/\d+/, 'N') === COUNT;
  return ts.isBinaryExpression(node) && node.getText() === STEP;
}

/** @param {Node} node */
function isObservation(node) {
  if (!ts.isCallExpression(node) || node.arguments.length !== 2) return false;
  return ts.isNumericLiteral(node.arguments[0]) && node.expression.getText() === SEE;
}

/** @param {Node} node @returns {{node: Node, isProbed: boolean}} what is inside all its probes and parentheses */
function unwrap(node) {
  const bare = ts.skipParentheses(node);
  if (isObservation(bare)) return { ...unwrap(bare.arguments[1]), isProbed: true };
  if (ts.isCommaExpression(bare) && isTick(bare.left)) return { ...unwrap(bare.right), isProbed: true };
  return { node: bare, isProbed: false };
}

/** @param {Node} node */
const isProbeStatement = (node) => ts.isExpressionStatement(node) && isTick(node.expression);

/** Whether it is one of the two statements that define the meter. @param {Node} node */
function definesMeter(node) {
  if (!ts.isSourceFile(node.parent)) return false;
  if (ts.isFunctionDeclaration(node)) return node.name?.text === METER_FUNCTION;
  return ts.isVariableStatement(node) && node.declarationList.getText() === `var ${METER_VARIABLE}`;
}

/** @param {import('typescript').SourceFile} root */
const lacksMeter = (root) => root.text.includes(METER) && root.statements.filter(definesMeter).length !== 2;

module.exports = { definesMeter, isProbeStatement, lacksMeter, unwrap };
