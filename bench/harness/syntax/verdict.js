// Judges what mbfl made of one file.
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const { firstDifference } = require('./compare');
const { parse } = require('./parse');

/**
 * @typedef {object} Verdict
 * @property {'left out' | 'refused' | 'partly' | 'whole'} parsed a file is left out if the TypeScript compiler rejects it
 * @property {boolean} isSame once instrumented
 * @property {{line?: number, reason: string}[]} findings
 */

/** @param {string} file @param {import('../tools').Instrumented} instrumented @returns {Verdict} */
function verdictOn(file, { error, lost, text }) {
  const original = parse(file, fs.readFileSync(file, 'utf8'));
  if (original.error) return { parsed: 'left out', isSame: false, findings: [] };
  if (error !== undefined) return { parsed: 'refused', isSame: false, findings: [{ reason: `refused: ${error.replace(file, path.basename(file))}` }] };

  const difference = firstDifference(original, parse(file, text));
  const findings = lost.length > 0 ? [{ line: lost[0], reason: `statements lost: ${lost.length}` }] : [];
  if (difference) findings.push(difference);
  return { parsed: lost.length > 0 ? 'partly' : 'whole', isSame: !difference, findings };
}

module.exports = { verdictOn };
