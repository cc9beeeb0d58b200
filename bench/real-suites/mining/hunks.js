// The difference between two versions of a file, and the lines of the older one that each hunk blames.
'use strict';
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');

/**
 * @typedef {object} Hunk
 * @property {number[]} lines those that it changes; for added code, the statements before and after it
 * @property {boolean} onlyAdds
 * @property {number} size in lines of code, old and new
 */

const isCode = (line = '') => /^\s*(?!\/[/*]|\*)\S/.test(line);
const startsStatement = (line) => isCode(line) && !/^\s*[)\]}.?:|&+]/.test(line);
const indentOf = (line) => line.search(/\S/);

/** @param {string} older @param {string} newer @param {number} context lines @returns {string} a unified diff, blind to white space */
const diffOf = (older, newer, context) => spawnSync('diff', ['-wB', `-U${context}`, older, newer], { encoding: 'utf8', maxBuffer: Infinity }).stdout;

/** Goes by indentation. @param {string[]} lines @param {number} before how many of them precede the added code @param {number} indent its own */
function neighboursOf(lines, before, indent) {
  const previous = lines.slice(0, before).findLastIndex((line) => startsStatement(line) && indentOf(line) <= indent);
  const next = lines.findIndex((line, i) => i >= before && isCode(line));
  return [previous + 1, next >= 0 && startsStatement(lines[next]) ? next + 1 : 0].filter((line) => line > 0);
}

/** @param {string} older @param {string} newer @returns {Hunk[]} those that change code */
function hunksOf(older, newer) {
  const oldLines = fs.readFileSync(older, 'utf8').split('\n');
  return diffOf(older, newer, 0).split(/^@@ -/m).slice(1).flatMap((hunk) => {
    const [header, ...body] = hunk.split('\n');
    const start = parseInt(header, 10);
    const [removed, added] = ['-', '+'].map((sign) => body.filter((line) => line.startsWith(sign)).map((line) => line.slice(1)));
    const changed = removed.flatMap((line, i) => (isCode(line) ? start + i : []));
    const code = added.filter(isCode);
    if (changed.length + code.length === 0) return [];
    const lines = changed.length > 0 ? changed : neighboursOf(oldLines, removed.length > 0 ? start - 1 : start, indentOf(code[0]));
    return { lines, onlyAdds: changed.length === 0, size: changed.length + code.length };
  });
}

module.exports = { diffOf, hunksOf };
