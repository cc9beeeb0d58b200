// The textbook localizer in bench/baseline, as the harness sees it.
'use strict';
const { execute } = require('./execute');

const MAIN = require.resolve('../baseline/main.js');
const LIMIT_SECONDS = 300;

/**
 * @typedef {object} BaselineRun
 * @property {number} seconds by its own clock
 * @property {Record<string, number>} points by technique
 * @property {string} [error]
 */

const BASELINE_TECHNIQUES = ['ochiai', 'metallaxis', 'muse'];

/** Throws unless the baseline's packages are installed. */
function requireBaseline() {
  try {
    require('../baseline/sandbox');
  } catch (cause) {
    throw new Error('the baseline needs its packages: run `npm install --prefix bench/baseline`', { cause });
  }
}

/** @param {import('./cases').Case} one @returns {Promise<BaselineRun>} */
async function runBaseline({ folder, name }) {
  const { stdout, stderr, failure } = await execute(process.execPath, [MAIN, folder, '--only', name, '--json'], LIMIT_SECONDS);
  if (stdout === '') return { seconds: NaN, points: {}, error: `${failure} ${stderr}`.trim() };
  const [result] = JSON.parse(stdout).cases;
  const points = Object.fromEntries(BASELINE_TECHNIQUES.map((technique) => [technique, result[technique].points]));
  return { seconds: result.seconds, points, error: result.error };
}

module.exports = { BASELINE_TECHNIQUES, requireBaseline, runBaseline };
