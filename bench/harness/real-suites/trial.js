// Runs one real suite three times: plainly, under mbfl's default technique, and under Ochiai.
// Each run starts without the caches of test runners and compilers. mbfl works in a copy, with a temporary folder of its
// own, and the plain run is given the same. It goes first, so that both techniques find the packages read from disk.
'use strict';
const { execute } = require('../execute');
const { temporaryFolder } = require('../temporary');
const { scratchSiteOf, siteOf } = require('./cases');

/** @typedef {import('./cases').RealSuite} RealSuite */
/** @typedef {import('../tools').Run} Run */

/**
 * @typedef {object} Trial
 * @property {number} plainSeconds
 * @property {Record<string, Run>} runs by technique
 * @property {string} [error] what went wrong in any of the runs
 */

/** The options of `mbfl-cli suite` for each. */
const TECHNIQUES = { default: [], ochiai: ['--technique', 'ochiai'] };

const PLAIN_LIMIT_SECONDS = 120;

/** As under mbfl, npx fetches nothing. */
const OFFLINE_NPX = { npm_config_yes: 'false', npm_config_update_notifier: 'false' };

/** @param {RealSuite} suite @returns {Promise<{seconds: number, error?: string}>} */
async function runPlainly(suite) {
  const { root, command: [program, ...args], variables } = scratchSiteOf(suite);
  const extras = { variables: { ...variables, ...OFFLINE_NPX, TMPDIR: temporaryFolder() } };
  const start = performance.now();
  const { failure = 'they pass' } = await execute(program, args, PLAIN_LIMIT_SECONDS, root, extras);
  const seconds = (performance.now() - start) / 1000;
  return failure.startsWith('exit status') ? { seconds } : { seconds, error: `the tests must fail in a plain run: ${failure}` };
}

/** @param {string} error @returns {Run} */
const notRun = (error) => ({ rank: null, points: 0, seconds: NaN, peakMegabytes: NaN, error });

/** @param {import('../tools').Tools} tools @param {RealSuite} suite @returns {Promise<Trial>} */
async function runTrial(tools, suite) {
  const site = siteOf(suite);
  const plain = await runPlainly(suite);
  const runs = {};
  for (const [technique, options] of Object.entries(TECHNIQUES)) {
    runs[technique] = plain.error ? notRun(plain.error) : await tools.realSuite(site, options);
  }
  const errors = Object.entries(runs).flatMap(([technique, { error }]) => (error ? `${technique}: ${error}` : []));
  return { plainSeconds: plain.seconds, runs, error: plain.error ?? (errors.join('; ') || undefined) };
}

module.exports = { TECHNIQUES, runTrial };
