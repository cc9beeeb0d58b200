// The command line.
'use strict';
const path = require('node:path');
const { parseArgs } = require('node:util');
const { SETS } = require('./cases');
const { SECTIONS } = require('./sections');

/**
 * @typedef {object} Options
 * @property {string[]} sections
 * @property {string[]} [sets]
 * @property {string[]} [only]
 * @property {number} sample
 * @property {string} bin
 * @property {string} [beside]
 * @property {string} [json]
 * @property {string} chart
 * @property {boolean} verbose
 * @property {boolean} resume
 * @property {boolean} help
 */

const ALL = Object.keys(SECTIONS);
const USUAL = ALL.filter((name) => !SECTIONS[name].optional);

const HELP = `Usage: ./dev bench [SECTION...] [OPTIONS]

Measures mbfl on the benchmark cases. Markdown tables go to stdout, progress to stderr.

Sections (by default ${USUAL.join(', ')}):
${ALL.map((name) => `  ${name.padEnd(18)}${SECTIONS[name].summary}`).join('\n')}
  all          every section

Options:
  --set NAME    only this set: ${SETS.join(', ')} (may be repeated)
  --only NAME   only this case, which cannot be a validation case (may be repeated)
  --sample N    every Nth case; programs have four cases each, so an odd N mixes the kinds of fault
  --verbose     list the cases that are not ranked first, the inferred conditions that fell,
                every real suite, and the files that are not parsed whole or not kept the same
  --resume      go on with an interrupted run of real suites, if mbfl-cli is the same
  --json FILE   save the tables and the raw results
  --chart FILE  where to draw accuracy, techniques and speed, as SVG (build/benchmark.svg)
  --bin DIR     the folder with mbfl-cli and mbfl-probe (build/bin)
  --beside DIR  the same for another build, which then runs each real bug after this one has
  -h, --help    print this help

The validation set is reported only in aggregate, whatever the options.
Exit status: 0 done, even if a target is missed; 1 some runs failed; 2 the benchmark could not run.`;

/** @param {string} what @param {string[]} given @param {string[]} known */
function requireKnown(what, given, known) {
  const unknown = given.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(`unknown ${what} "${unknown}"; choose from ${known.join(', ')}`);
}

/** @param {string[]} args @returns {Options} */
function readOptions(args) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      set: { type: 'string', multiple: true },
      only: { type: 'string', multiple: true },
      sample: { type: 'string', default: '1' },
      verbose: { type: 'boolean', default: false },
      resume: { type: 'boolean', default: false },
      json: { type: 'string' },
      chart: { type: 'string', default: path.join(__dirname, '../../build/benchmark.svg') },
      bin: { type: 'string', default: path.join(__dirname, '../../build/bin') },
      beside: { type: 'string' },
      help: { type: 'boolean', short: 'h', default: false },
    },
  });
  const { set: sets, sample, ...rest } = values;
  requireKnown('section', positionals, [...ALL, 'all']);
  requireKnown('set', sets ?? [], SETS);
  if (!/^[1-9]\d*$/.test(sample)) throw new Error(`--sample takes a positive whole number, not "${sample}"`);
  const named = positionals.includes('all') ? ALL : [...new Set(positionals)];
  return { ...rest, sets, sample: Number(sample), sections: named.length > 0 ? named : USUAL };
}

module.exports = { HELP, readOptions };
