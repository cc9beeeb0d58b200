// How fast `mbfl-cli suite` decides mutant-test pairs beside StrykerJS, with one worker each.
'use strict';
const { against, show } = require('../markdown');
const { projectsOf } = require('../projects');
const { selectSuites } = require('../real-suites/cases');
const { mochaSiteOf } = require('../real-suites/mocha');
const { wasCut } = require('../statistics');

/** @typedef {{seconds: number, stats?: {mutants: number, tests: number, runs: number, pairs: number}}} Work */

/** Of the real suites in plain JavaScript under Mocha, the two packages with the fewest lines, each by its smallest case. */
const REAL_CASES = ['flat-2.0.0', 'sanitize-html-1.11.0'];
/** Measured unless --only names others. */
const USUAL_CASES = ['cache-a', 'checkout-a', 'hotel-a', ...REAL_CASES];
const TECHNIQUES = ['metallaxis', 'combined'];
const TARGET = 5;
const CAPTION = 'An execution is one test run on one mutant. Pairs decided also counts those that coverage rules out. '
  + 'Stryker skips the failing tests, and stops at the first test that kills a mutant.';

/** @param {Work} work @param {'runs' | 'pairs'} field */
const rate = ({ seconds, stats }, field) => stats?.[field] / seconds;

/** @param {Work} work */
const cellsOf = (work) => ({
  mutants: work.stats?.mutants ?? 'failed',
  tests: work.stats?.tests ?? '-',
  time: show.seconds(work.seconds) + (wasCut(work) ? ', cut short' : ''),
  executions: work.stats?.runs ?? '-',
  'executions a second': show.count(rate(work, 'runs')),
  'pairs decided': work.stats?.pairs ?? '-',
  'pairs a second': show.count(rate(work, 'pairs')),
});

/** @param {Work} work @param {Work} stryker */
function ratioCells(work, stryker) {
  const [executions, pairs] = ['runs', 'pairs'].map((field) => rate(work, field) / rate(stryker, field));
  return {
    'ratio, executions': show.ratio(executions),
    'ratio, pairs': against(show.ratio(pairs), `≥ ${TARGET}×`, pairs >= TARGET),
  };
}

/** @param {import('../projects').Project} project @returns {import('../stryker').Subject} */
const subjectOf = ({ set, name, root, source, tests, failing }) => (
  { set, name, root, tests, mutate: [source], skip: failing.map((title) => ({ file: `test/${name}.test.js`, title })) }
);

/**
 * @param {import('../runner').Runner} runner
 * @param {import('../stryker').Subject} subject
 * @param {(settings: Partial<import('../tools').Settings>) => Promise<import('../tools').Run[]>} localize runs mbfl on it
 */
async function rowsOf(runner, subject, localize) {
  const [stryker] = await runner.stryker([subject]);
  const rows = [{ project: subject.name, tool: 'StrykerJS', ...cellsOf(stryker), 'mutants timed out': stryker.stats?.timeouts ?? '-' }];
  for (const technique of TECHNIQUES) {
    const [run] = await localize({ technique, jobs: 1 });
    const work = { ...run, stats: run.report?.stats };
    rows.push({ project: subject.name, tool: `mbfl, ${technique}`, ...cellsOf(work), ...ratioCells(work, stryker) });
  }
  return rows;
}

/** @param {import('.').Bench} bench */
async function measure({ runner, select, sets, sample, only = USUAL_CASES }) {
  const rows = [];
  for (const project of projectsOf(select(undefined, ({ name, heldOut }) => only.includes(name) && !heldOut))) {
    rows.push(...(await rowsOf(runner, subjectOf(project), (settings) => runner.suite([project], settings))));
  }
  // The real suites are in no set that --set can name.
  for (const suite of sets ? [] : selectSuites({ only: REAL_CASES.filter((name) => only.includes(name)), sample })) {
    const site = await mochaSiteOf(suite);
    rows.push(...(await rowsOf(runner, site, (settings) => runner.narrowedSuite([site], settings))));
  }
  return [{ caption: CAPTION, rows }];
}

module.exports = {
  title: 'Beside StrykerJS',
  summary: 'mutant-test pairs a second beside StrykerJS, on three generated Mocha projects and two real ones',
  needsBaseline: true,
  hasOwnCases: true,
  measure,
};
