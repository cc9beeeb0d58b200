// The bugs of bench/real-suites, laid out in the build folder when they are first needed.
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const MINED = require('../../real-suites/mined.json');
const { layOut, layOutInnocent, layOutRegression } = require('../../real-suites/unpack');

/** @typedef {import('../../real-suites/unpack').Bug & {set: string, name: string, layout?: keyof LAYOUTS}} RealSuite */

/**
 * A case on disk, with its folder in `root`, and the `variables` that a command needs there.
 * @typedef {RealSuite & {root: string, variables: Record<string, string>}} Site
 */

const FOLDER = path.join(__dirname, '../../../build/real-suites');
const SCRATCH_ID = 'scratch';
/** Those with a history. */
const LAYOUTS = { regression: layOutRegression, innocent: layOutInnocent };

const MANIFESTS = {
  'real-suites': require('../../real-suites/manifest.json'),
  mined: MINED.filter(({ heldOut }) => !heldOut),
  'held-out': MINED.filter(({ heldOut }) => heldOut),
};

/** @param {{only?: string[], sample?: number}} filters @param {keyof MANIFESTS} [set] @returns {RealSuite[]} */
function selectSuites({ only, sample = 1 }, set = 'real-suites') {
  return MANIFESTS[set].filter(({ id, heldOut }) => !only || (only.includes(id) && !heldOut))
    .filter((_, index) => index % sample === 0)
    .map((bug) => ({ ...bug, set, name: bug.id }));
}

/** @param {RealSuite} suite @param {keyof LAYOUTS} layout @returns {RealSuite} */
const withHistory = (suite, layout) => ({ ...suite, id: `${suite.id}-${layout}`, layout });

/** The build folder lies in mbfl's own repository, which a case must not see. @param {RealSuite} suite @param {string} root @returns {Site} */
const siteAt = (suite, root) => ({ ...suite, root, variables: { GIT_CEILING_DIRECTORIES: fs.realpathSync(FOLDER) } });

/** Lays the case out, unless it is there as the manifest now describes it. @param {RealSuite} suite @returns {Site} */
function siteOf(suite) {
  const root = path.join(FOLDER, suite.id);
  // Kept beside the case, where no tool under test looks.
  const record = `${root}.json`;
  const wanted = JSON.stringify(suite);
  if (!fs.existsSync(root) || !fs.existsSync(record) || fs.readFileSync(record, 'utf8') !== wanted) {
    fs.rmSync(record, { force: true });
    (LAYOUTS[suite.layout] ?? layOut)(FOLDER, suite);
    fs.writeFileSync(record, wanted);
  }
  return siteAt(suite, root);
}

/** A fresh copy of the case, which the next one replaces. @param {RealSuite} suite @returns {Site} */
const scratchSiteOf = (suite) => siteAt(suite, layOut(FOLDER, { ...suite, id: SCRATCH_ID }));

module.exports = { FOLDER, scratchSiteOf, selectSuites, siteOf, withHistory };
