// The places where a probe around an expression changes what a program does, though it passes the value on.
'use strict';
const { ts } = require('./parse');

/** @typedef {import('./parse').Node} Node */

/**
 * An expression of the original file. Parentheses and type assertions are gone when it runs, so they shield nothing.
 * @typedef {object} Spot
 * @property {Node} node
 * @property {Node} inner the expression without them
 * @property {Node} outer the expression with all of them that stand around it
 * @property {Node} parent of `outer`
 * @property {import('typescript').Program} program
 */

/** The compiler also takes assignments for declarations, and those make no variable. */
const DECLARING = [
  ts.isVariableDeclaration, ts.isParameter, ts.isBindingElement, ts.isFunctionLike, ts.isClassLike, ts.isEnumDeclaration,
  ts.isModuleDeclaration, ts.isImportClause, ts.isImportSpecifier, ts.isNamespaceImport, ts.isImportEqualsDeclaration,
];

/** Whether it is under `declare`, and so never runs. @param {Node} node */
const isAmbient = (node) => (node.flags & ts.NodeFlags.Ambient) !== 0;

/** @param {import('typescript').Identifier} name @param {import('typescript').Program} program */
function isDeclared(name, program) {
  const symbol = program.getTypeChecker().resolveName(name.text, name, ts.SymbolFlags.Value | ts.SymbolFlags.Alias, false);
  return (symbol?.declarations ?? []).some((node) => !isAmbient(node) && DECLARING.some((is) => is(node)));
}

/** @param {Spot} spot */
function isCallee({ outer, parent }) {
  if (ts.isTaggedTemplateExpression(parent)) return parent.tag === outer;
  return (ts.isCallExpression(parent) || ts.isDecorator(parent)) && parent.expression === outer;
}

/** @type {Record<string, (spot: Spot) => boolean>} */
const HAZARDS = {
  'a callee that needs its `this`': (spot) => isCallee(spot) && ts.isAccessExpression(spot.inner),
  'a direct `eval`': (spot) => isCallee(spot) && ts.isIdentifier(spot.inner) && spot.inner.text === 'eval',
  'the inner part of an optional chain': ({ node }) => ts.isOptionalChain(node) && ts.isOptionalChain(node.parent) && node.parent.expression === node,
  'the target of an assignment': ({ outer }) => ts.isAssignmentTarget(outer),
  'the operand of `delete`': ({ parent }) => ts.isDeleteExpression(parent),
  'an undeclared name under `typeof`': ({ inner, parent, program }) => ts.isTypeOfExpression(parent) && ts.isIdentifier(inner) && !isDeclared(inner, program),
  'a function or class that takes its name from there': ({ parent }) => Boolean(ts.isNamedEvaluation(parent)),
  'a private name': ({ inner }) => ts.isPrivateIdentifier(inner),
  "an enum's constant": ({ node }) => ts.findAncestor(node, ts.isEnumMember) !== undefined,
  'a part of an ambient declaration': ({ node }) => isAmbient(node),
};

/** @param {Node} node @param {import('typescript').Program} program @returns {string | undefined} why no probe may go around it */
function hazardAt(node, program) {
  let outer = node;
  while (ts.isOuterExpression(outer.parent)) outer = outer.parent;
  const spot = { node, inner: ts.skipOuterExpressions(node), outer, parent: outer.parent, program };
  return Object.keys(HAZARDS).find((hazard) => HAZARDS[hazard](spot));
}

module.exports = { hazardAt, isAmbient };
