// What each part of `combined` adds.
'use strict';
const { groupBy } = require('../cases');
const { show } = require('../markdown');
const { summarize } = require('../statistics');

/** The part that runs only when no single edit repairs the program. */
const FALLBACK = 'weaker-evidence';

/** The description of a repair in two edits says where the second is. @param {import('../tools').Run} run */
function repairedByOneEdit({ report }) {
  const fix = report?.confidence === 'repair' ? report.ranking[0].fix : undefined;
  return fix !== undefined && !fix.description.includes(' on line ');
}

/** @param {string} name @param {import('../statistics').Summary} summary @param {import('../statistics').Summary} full */
const rowOf = (name, summary, full) => ({
  'part turned off': name,
  'top-1': summary.top1,
  'change in top-1': show.change(summary.top1 - full.top1, 0),
  points: show.points(summary.points),
  'change in points': show.change(summary.points - full.points, 1),
  'geometric mean': show.seconds(summary.times.mean),
  'summed time': show.seconds(summary.times.total),
});

/** @param {import('.').Bench} bench */
async function measure({ runner, select }) {
  const cases = select(['corpus', 'development', 'validation']);
  if (cases.length === 0) return [];
  const fullRuns = await runner.localize(cases);
  const full = summarize(fullRuns);
  const rows = [rowOf('none', full, full)];
  for (const part of await runner.parts()) {
    const unaffected = (run) => part === FALLBACK && repairedByOneEdit(run);
    const reruns = await runner.localize(cases.filter((_, index) => !unaffected(fullRuns[index])), { without: part });
    rows.push(rowOf(part, summarize([...fullRuns.filter(unaffected), ...reruns]), full));
  }
  const sets = groupBy(cases, 'set').map(([set]) => set);
  return [{ caption: `On ${sets.join(' + ')} (cases: ${cases.length}):`, rows }];
}

module.exports = { title: 'Parts of `combined`', summary: 'what turning off each part of `combined` does', optional: true, measure };
