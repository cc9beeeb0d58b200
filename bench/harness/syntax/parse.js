// Parses with the TypeScript compiler, which shares nothing with mbfl's parser. Loading this file installs it.
'use strict';
const path = require('node:path');
const { installRunners } = require('../projects/packages');

/** Some of the helpers in use are not in its public API, so its version is pinned. */
const ts = require(path.join(installRunners(), 'typescript'));

/** @typedef {import('typescript').Node} Node */
/** @typedef {{line: number, reason: string}} Finding */

/**
 * @typedef {object} Parsed
 * @property {import('typescript').SourceFile} root
 * @property {import('typescript').Program} program of that file alone
 * @property {Finding} [error] the first error of syntax
 */

const OPTIONS = { target: ts.ScriptTarget.Latest, jsx: ts.JsxEmit.Preserve, allowJs: true, noLib: true, noResolve: true, types: [] };
const PARSING = { languageVersion: OPTIONS.target, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
const HOST = ts.createCompilerHost(OPTIONS);

/** @param {import('typescript').SourceFile} root @param {number} position */
const lineAt = (root, position) => root.getLineAndCharacterOfPosition(position).line + 1;

/** @param {string} file whose extension gives the language @param {string} text @returns {Parsed} */
function parse(file, text) {
  const name = `/source${path.extname(file)}`;
  const root = ts.createSourceFile(name, text, PARSING, true);
  // It takes a program to reject types in a JavaScript file.
  const program = ts.createProgram([name], OPTIONS, { ...HOST, getSourceFile: () => root, fileExists: () => false });
  const [first] = program.getSyntacticDiagnostics(root);
  const error = first && { line: lineAt(root, first.start), reason: ts.flattenDiagnosticMessageText(first.messageText, ' ') };
  return { root, program, error };
}

module.exports = { lineAt, parse, ts };
