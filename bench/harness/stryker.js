// Runs StrykerJS on a project, and counts its work in mbfl's terms.
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const { execute } = require('./execute');
const { installRunners } = require('./projects/packages');
const { sum } = require('./statistics');
const { temporaryFolder } = require('./temporary');

/** @typedef {{spec?: string[], ui?: string}} MochaOptions */

/**
 * A Mocha project. Its paths start from `root`.
 * @typedef {object} Subject
 * @property {string} set
 * @property {string} name
 * @property {string} root
 * @property {string[]} mutate the source files
 * @property {number} tests
 * @property {{file: string, title: string}[]} skip those of the tests that fail
 * @property {MochaOptions} [mochaOptions]
 */

/**
 * A run that failed has `error` and no `stats`.
 * @typedef {object} StrykerRun
 * @property {number} seconds wall time of the whole process
 * @property {{mutants: number, tests: number, runs: number, pairs: number, timeouts: number}} [stats]
 * @property {string} [error]
 */

const LIMIT_SECONDS = 1800;
const REPORT = 'report.json';
const CONFIG = { testRunner: 'mocha', coverageAnalysis: 'perTest', concurrency: 1, reporters: ['json'], jsonReporter: { fileName: REPORT } };

let scratch;

/** @param {string} file @param {string} title */
function skipTest(file, title) {
  const parts = fs.readFileSync(file, 'utf8').split(`('${title}'`);
  if (parts.length !== 2) throw new Error(`cannot skip "${title}": ${file} has ${parts.length - 1} tests of that name`);
  fs.writeFileSync(file, parts.join(`.skip('${title}'`));
}

/** Stryker refuses a suite that fails, so its copy skips the failing tests. @param {Subject} subject */
function passingCopyOf({ name, root, mutate, skip, mochaOptions }) {
  const copy = path.join((scratch ??= temporaryFolder()), name);
  fs.cpSync(root, copy, { recursive: true });
  for (const { file, title } of skip) skipTest(path.join(copy, file), title);
  fs.writeFileSync(path.join(copy, 'stryker.config.json'), JSON.stringify({ ...CONFIG, mutate, mochaOptions }));
  return copy;
}

/**
 * A pair is decided if the test ran on the mutant or does not cover it. The tests after the one that kills a mutant
 * are not run, and stay undecided.
 * @param {any} report @param {number} tests
 */
function statsOf(report, tests) {
  const mutants = Object.values(report.files).flatMap((file) => file.mutants);
  const runs = sum(mutants.map(({ testsCompleted = 0 }) => testsCompleted));
  const uncovered = sum(mutants.filter((mutant) => !mutant.static).map(({ coveredBy = [] }) => tests - coveredBy.length));
  return { mutants: mutants.length, tests, runs, pairs: runs + uncovered, timeouts: mutants.filter(({ status }) => status === 'Timeout').length };
}

/** @param {Subject} subject @returns {Promise<StrykerRun>} */
async function runStryker(subject) {
  const stryker = path.join(installRunners(), '.bin/stryker');
  const copy = passingCopyOf(subject);
  const start = performance.now();
  const { stdout, stderr, failure } = await execute(process.execPath, [stryker, 'run'], LIMIT_SECONDS, copy);
  const seconds = (performance.now() - start) / 1000;
  if (failure) return { seconds, error: `${failure} ${stdout}${stderr}`.trim() };
  const report = JSON.parse(fs.readFileSync(path.join(copy, REPORT), 'utf8'));
  return { seconds, stats: statsOf(report, subject.tests - subject.skip.length) };
}

module.exports = { runStryker };
