// Bugs from npm releases, with the next release as the oracle.
'use strict';
const { against, show } = require('../markdown');
const { releasesOf } = require('../releases');
const { summarize } = require('../statistics');

/** @param {import('.').Bench} bench */
async function measure({ runner, only }) {
  const bugs = [];
  const totals = [];
  for (const set of ['first', 'second', 'third']) {
    const chosen = (await releasesOf(set)).filter(({ id }) => !only || only.includes(id));
    if (chosen.length === 0) continue;
    const runs = await runner.localizeBugs(chosen.map((bug) => ({ ...bug, set, name: bug.id })));
    bugs.push(...runs.map(({ rank, seconds, report }, index) => ({
      set,
      bug: chosen[index].id,
      rank: rank ?? '-',
      engine: report?.engine ?? '-',
      confidence: report?.confidence ?? 'failed',
      time: show.seconds(seconds),
    })));
    const { cases, top1, top5, times, cut } = summarize(runs);
    const hasTargets = set === 'first' && !only;
    totals.push({
      set,
      bugs: cases,
      'top-1': hasTargets ? against(top1, '≥ 11', top1 >= 11) : top1,
      'top-5': hasTargets ? against(top5, '≥ 14', top5 >= 14) : top5,
      median: show.seconds(times.median),
      slowest: against(show.seconds(times.slowest), '≤ 30 s', times.slowest <= 30),
      'cut short': cut,
    });
  }
  return [{ rows: totals }, { rows: bugs }];
}

module.exports = { title: 'Real bugs', summary: 'ranks of bugs from npm releases, which it downloads', hasOwnCases: true, measure };
