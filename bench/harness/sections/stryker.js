// How fast `mbfl-cli suite` decides mutant-test pairs beside StrykerJS, with one worker each.
'use strict';
const { against, show } = require('../markdown');
const { projectsOf } = require('../projects');
const { wasCut } = require('../statistics');

/** @typedef {{seconds: number, stats?: {mutants: number, tests: number, runs: number, pairs: number}}} Work */

/** Measured unless --only names others. */
const USUAL_CASES = ['cache-a', 'checkout-a', 'hotel-a'];
const TECHNIQUES = ['metallaxis', 'combined'];
const TARGET = 10;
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

/** @param {import('.').Bench} bench */
async function measure({ runner, select, only = USUAL_CASES }) {
  const rows = [];
  for (const project of projectsOf(select(undefined, ({ name, heldOut }) => only.includes(name) && !heldOut))) {
    const [stryker] = await runner.stryker([project]);
    const timeouts = stryker.stats?.timeouts ?? '-';
    rows.push({ project: project.name, tool: 'StrykerJS', ...cellsOf(stryker), 'mutants timed out': timeouts });
    for (const technique of TECHNIQUES) {
      const [run] = await runner.suite([project], { technique, jobs: 1 });
      const work = { ...run, stats: run.report?.stats };
      rows.push({ project: project.name, tool: `mbfl, ${technique}`, ...cellsOf(work), ...ratioCells(work, stryker) });
    }
  }
  return [{ caption: CAPTION, rows }];
}

module.exports = { title: 'Beside StrykerJS', summary: 'mutant-test pairs a second beside StrykerJS, on three Mocha projects', needsBaseline: true, measure };
