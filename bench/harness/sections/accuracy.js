// How well `combined` ranks the fault.
'use strict';
const { groupBy } = require('../cases');
const { entryOf } = require('../chart');
const { against, show } = require('../markdown');
const { summarize } = require('../statistics');

/** @typedef {import('../statistics').Summary} Summary */

/** @param {Summary} summary */
const pointsPerCase = ({ points, cases }) => (points / cases).toFixed(3);

/** @param {Summary} summary */
const rightShare = ({ rightRepairs, repairs }) => `${rightRepairs} of ${repairs}, ${show.percent(rightRepairs / repairs)}`;

/** @param {Summary} summary */
const cellsOf = (summary) => ({
  cases: summary.cases,
  'top-1': summary.top1,
  'top-3': summary.top3,
  'top-5': summary.top5,
  points: show.points(summary.points),
  'points a case': pointsPerCase(summary),
  'geometric mean': show.seconds(summary.times.mean),
  median: show.seconds(summary.times.median),
  slowest: show.seconds(summary.times.slowest),
  'peak memory': show.megabytes(summary.peakMegabytes),
  'cut short': summary.cut,
  failed: summary.failed,
  'repairs on a faulty line': summary.repairs > 0 ? rightShare(summary) : '-',
});

/** @type {Record<string, (summary: Summary) => import('../markdown').Row>} The cells that have a target, by set. */
const TARGETS = {
  corpus: ({ cases, top1, top5 }) => ({
    'top-1': against(top1, '≥ 37 of 40', top1 / cases >= 37 / 40),
    'top-5': against(top5, 'all', top5 === cases),
  }),
  validation: (summary) => ({
    'top-1': against(summary.top1, '≥ 90%', summary.top1 / summary.cases >= 0.9),
    'points a case': against(pointsPerCase(summary), '≥ 0.96', summary.points / summary.cases >= 0.96),
  }),
  all: (summary) => ({
    'peak memory': against(show.megabytes(summary.peakMegabytes), '< 300 MB', summary.peakMegabytes < 300),
    ...(summary.repairs > 0 && {
      'repairs on a faulty line': against(rightShare(summary), '≥ 95%', summary.rightRepairs / summary.repairs >= 0.95),
    }),
  }),
};

/** @param {import('../runner').Runner} runner @param {[string, import('../cases').Case[]][]} groups */
async function summariesOf(runner, groups) {
  const summaries = [];
  for (const [name, cases] of groups) summaries.push([name, summarize(await runner.localize(cases))]);
  return summaries;
}

/** @param {string} heading @param {[string, Summary][]} summaries */
const rowsOf = (heading, summaries) =>
  summaries.map(([name, summary]) => ({ [heading]: name, ...cellsOf(summary), ...(heading === 'set' && TARGETS[name]?.(summary)) }));

/** @param {import('../runner').Runner} runner @param {import('../cases').Case[]} cases */
async function misses(runner, cases) {
  const runs = await runner.localize(cases);
  const rows = cases.map(({ set, name, kind, fault }, index) => ({
    case: `${set}/${name}`,
    kind,
    fault: fault.join(', '),
    rank: runs[index].rank ?? '-',
    'first line': runs[index].report?.ranking[0]?.line ?? '-',
    confidence: runs[index].report?.confidence ?? 'failed',
    time: show.seconds(runs[index].seconds),
  }));
  return { caption: 'Cases not ranked first, outside the validation set:', rows: rows.filter((row) => row.rank !== 1) };
}

/** @param {import('.').Bench} bench */
async function measure({ runner, select, verbose }) {
  const cases = select();
  const bySet = await summariesOf(runner, [...groupBy(cases, 'set'), ['all', cases]]);
  const entries = bySet.map(([name, summary]) => entryOf(`${name} (${summary.cases} cases)`, summary));
  const tables = [
    { caption: 'By set:', rows: rowsOf('set', bySet), panel: { title: 'By set', entries } },
    { caption: 'By kind of fault:', rows: rowsOf('kind', await summariesOf(runner, groupBy(cases, 'kind'))) },
    { caption: 'By symptom, where the case records one:', rows: rowsOf('symptom', await summariesOf(runner, groupBy(cases, 'symptom'))) },
  ];
  if (verbose) tables.push(await misses(runner, cases.filter((one) => !one.heldOut)));
  return tables;
}

module.exports = { title: 'Accuracy', summary: 'ranks, points, time and memory by set, kind of fault and symptom', measure };
