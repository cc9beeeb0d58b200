// Compares the tree of a file with that of its instrumented text, less the probes.
// They may differ in parentheses that change nothing, in empty statements, and in braces around a body or a branch.
'use strict';
const { hazardAt, isAmbient } = require('./hazards');
const { lineAt, ts } = require('./parse');
const { definesMeter, isProbeStatement, lacksMeter, unwrap } = require('./probes');

/** @typedef {import('./parse').Node} Node */
/** @typedef {import('./parse').Parsed} Parsed */

/** What a node holds besides its children. */
const ATTRIBUTES = ['text', 'rawText', 'operator', 'token', 'keywordToken', 'phaseModifier', 'isTypeOnly', 'isTypeOf', 'isExportEquals'];

/** The compiler's own pointers, which may lead to a child too. */
const LINKS = ['externalModuleIndicator', 'nextContainer'];

/** These tell `let` from `var`, and `a?.b.c` from `(a?.b).c`. */
const FLAGS = ts.NodeFlags.BlockScoped | ts.NodeFlags.OptionalChain;

/** Where a statement means the same in braces. A loop in braces would lose its label. @param {Node} node @param {string} role */
function allowsBraces(node, role) {
  if (ts.isIfStatement(node)) return role !== 'expression';
  if (role !== 'statement') return false;
  return !ts.isLabeledStatement(node) || !ts.isIterationStatement(node.statement, true);
}

/** @param {Node} node */
const matters = (node) => !ts.isEmptyStatement(node) && !isProbeStatement(node) && !definesMeter(node);

/** @param {Node[]} nodes @returns {Node[]} */
function withoutBraces(nodes) {
  const kept = nodes.filter(matters);
  return kept.length === 1 && ts.isBlock(kept[0]) ? withoutBraces(kept[0].statements) : kept;
}

/** @param {Node} node @returns {string[]} the properties that hold its children */
function rolesOf(node) {
  const children = new Set();
  const add = (child) => void children.add(child);
  ts.forEachChild(node, add, add);
  return Object.keys(node).filter((role) => children.has(node[role]) && !LINKS.includes(role));
}

/** A string is a directive only while nothing else stands before it. @param {Node} node */
function countDirectives(node) {
  if (!ts.isSourceFile(node) && !ts.isFunctionBlock(node) && !ts.isModuleBlock(node)) return 0;
  const count = node.statements.findIndex((statement) => !ts.isPrologueDirective(statement));
  return count < 0 ? node.statements.length : count;
}

/** @param {Node} node */
const kindOf = (node) => ts.Debug.formatSyntaxKind(node.kind);

/** How two nodes differ, apart from their children. @param {Node} before @param {Node} after @returns {string | undefined} */
function changeOf(before, after) {
  if (before.kind !== after.kind) return `${kindOf(before)} became ${kindOf(after)}`;
  if (countDirectives(before) !== countDirectives(after)) return 'a directive is lost or gained';
  if (ts.isSourceFile(before)) return lacksMeter(after) ? 'the meter is not defined' : undefined;
  if (isAmbient(after) && after.statements?.some(isProbeStatement)) return 'a probe in an ambient declaration';
  const isSame = (before.flags & FLAGS) === (after.flags & FLAGS) && ATTRIBUTES.every((name) => before[name] === after[name]);
  return isSame && rolesOf(before).join() === rolesOf(after).join() ? undefined : `${kindOf(before)} changed`;
}

/** Pairs the children in order. Where one node has more, the other's place is empty. @param {Node} before @param {Node} after */
function pairsOf(before, after) {
  return rolesOf(before).flatMap((role) => {
    const tidy = allowsBraces(before, role) ? withoutBraces : (nodes) => nodes.filter(matters);
    const [olds, news] = [before, after].map((node) => tidy([node[role]].flat()));
    return Array.from({ length: Math.max(olds.length, news.length) }, (_, index) => ({ parent: before, old: olds[index], now: news[index] }));
  });
}

/** @param {Parsed} original @param {Parsed} instrumented @returns {import('./parse').Finding | undefined} */
function firstDifference({ root, program }, instrumented) {
  if (instrumented.error) return { ...instrumented.error, reason: `it no longer parses: ${instrumented.error.reason}` };
  const at = (node, reason) => ({ line: lineAt(root, node.getStart()), reason });

  // Real trees are too deep for recursion.
  const pending = [{ parent: root, old: root, now: instrumented.root }];
  while (pending.length > 0) {
    const { parent, old, now } = pending.pop();
    if (!old) return at(parent, `${kindOf(now)} is added`);
    if (!now) return at(old, `${kindOf(old)} is gone`);
    const before = ts.skipParentheses(old);
    const { node: after, isProbed } = unwrap(now);
    const hazard = isProbed && hazardAt(before, program);
    const reason = hazard ? `a probe around ${hazard}` : changeOf(before, after);
    if (reason) return at(before, reason);
    for (const pair of pairsOf(before, after).reverse()) pending.push(pair);
  }
  return undefined;
}

module.exports = { firstDifference };
