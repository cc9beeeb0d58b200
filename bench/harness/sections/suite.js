// How well `mbfl-cli suite` ranks the fault from a project's own tests.
'use strict';
const { groupBy } = require('../cases');
const { against, show } = require('../markdown');
const { projectsOf } = require('../projects');
const { summarize } = require('../statistics');

/** @typedef {import('../projects').Project} Project */
/** @typedef {import('../statistics').Summary} Summary */

const TECHNIQUES = ['combined', 'ochiai'];

/** @param {Summary} summary */
const cellsOf = ({ cases, top1, top3, top5, times, cut, failed }) => ({
  projects: cases,
  'top-1': top1,
  'top-3': top3,
  'top-5': top5,
  median: show.seconds(times.median),
  slowest: show.seconds(times.slowest),
  'cut short': cut,
  failed,
});

/** @param {Summary} summary */
const targetsOf = ({ cases, top1, top3, times, failed }) => ({
  'top-1': against(top1, '≥ 70%', top1 / cases >= 0.7),
  'top-3': against(top3, '≥ 85%', top3 / cases >= 0.85),
  median: against(show.seconds(times.median), '< 15 s', failed === 0 && times.median < 15),
});

/** @param {import('../runner').Runner} runner @param {Project[]} projects */
async function misses(runner, projects) {
  const [runs, spectra] = [await runner.suite(projects), await runner.suite(projects, { technique: 'ochiai' })];
  const rows = projects.map(({ set, name, kind, fault }, index) => ({
    project: `${set}/${name}`,
    kind,
    fault: fault.join(', '),
    rank: runs[index].rank ?? '-',
    'rank by ochiai': spectra[index].rank ?? '-',
    'first line': runs[index].report?.ranking[0]?.line ?? '-',
    confidence: runs[index].report?.confidence ?? 'failed',
    time: show.seconds(runs[index].seconds),
  }));
  return { caption: 'Projects not ranked first, outside the validation set:', rows: rows.filter((row) => row.rank !== 1) };
}

/** @param {import('.').Bench} bench */
async function measure({ runner, select, sets, only, verbose }) {
  const cases = select(sets || only ? undefined : ['corpus']);
  const projects = projectsOf(cases);
  const rows = [];
  for (const [set, members] of groupBy(projects, 'set')) {
    for (const technique of TECHNIQUES) {
      const summary = summarize(await runner.suite(members, { technique }));
      rows.push({ set, technique, ...cellsOf(summary), ...(set === 'corpus' && technique === 'combined' && targetsOf(summary)) });
    }
  }
  const leftOut = cases.length - projects.length;
  const note = leftOut > 0 ? ` (left out, since a fault that only hangs fails no test: ${leftOut})` : '';
  const tables = [{ caption: `Cases as Mocha projects of 40 passing and 3 failing tests${note}:`, rows }];
  if (verbose) tables.push(await misses(runner, projects.filter((project) => !project.heldOut)));
  return tables;
}

module.exports = { title: 'Test suites', summary: 'ranks and time of `suite` on the corpus, or the chosen cases, as Mocha projects', needsBaseline: true, measure };
