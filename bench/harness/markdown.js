// Writes figures and tables as Markdown.
'use strict';

/** @typedef {Record<string, string | number>} Row cells by the heading of their column */

/**
 * @typedef {object} Table
 * @property {string} [caption]
 * @property {Row[]} rows
 * @property {import('./chart').Panel} [panel] its figures for the chart
 */

/** @param {number} value @param {number} digits @param {string} [unit] */
const fixed = (value, digits, unit = '') => (Number.isFinite(value) ? value.toFixed(digits) + unit : '-');

/** How each kind of number is written. */
const show = {
  count: (value) => fixed(value, 0),
  points: (value) => fixed(value, 1),
  seconds: (value) => fixed(value, value < 1 ? 3 : 2, ' s'),
  megabytes: (value) => fixed(value, 0, ' MB'),
  ratio: (value) => fixed(value, 2, '×'),
  percent: (share) => fixed(100 * share, 1, '%'),
  change: (value, digits) => (value > 0 ? '+' : '') + fixed(value, digits),
};

/** @param {string | number} figure @param {string} target @param {boolean} met */
const against = (figure, target, met) => `${figure} (target ${target}: ${met ? 'met' : '**missed**'})`;

/** @param {Table} table */
function renderTable({ caption, rows }) {
  const headings = [...new Set(rows.flatMap(Object.keys))];
  const cells = rows.map((row) => headings.map((heading) => String(row[heading] ?? '-').replaceAll('|', '\\|')));
  const widths = headings.map((heading, column) => Math.max(heading.length, ...cells.map((row) => row[column].length)));
  const line = (row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |\n`;
  const rule = widths.map((width) => '-'.repeat(width));
  return (caption ? `${caption}\n\n` : '') + [headings, rule, ...cells].map(line).join('');
}

module.exports = { against, renderTable, show };
