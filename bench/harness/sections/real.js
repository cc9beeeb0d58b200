// Bugs from npm releases, with the next release as the oracle.
'use strict';
const { against, show } = require('../markdown');
const { releasesOf } = require('../releases');
const { summarize } = require('../statistics');

/** Of the other build's median time. */
const TIME_TARGET = 1 / 3;

/** @param {string} set @param {(import('../tools').Run & {beside?: import('../tools').Run})[]} runs */
function besideRow(set, runs) {
  const [own, other] = [runs, runs.flatMap((run) => run.beside ?? [])].map(summarize);
  const share = own.times.median / other.times.median;
  return {
    set,
    'top-1': against(own.top1, `≥ ${other.top1}`, own.top1 >= other.top1),
    median: show.seconds(own.times.median),
    'median, other': show.seconds(other.times.median),
    share: against(show.percent(share), `≤ ${show.percent(TIME_TARGET)}`, share <= TIME_TARGET),
    'share of the geometric mean': show.percent(own.times.mean / other.times.mean),
  };
}

/** @param {import('.').Bench} bench */
async function measure({ runner, only }) {
  const bugs = [];
  const totals = [];
  const paired = [];
  for (const set of ['first', 'second', 'third']) {
    const chosen = (await releasesOf(set)).filter(({ id }) => !only || only.includes(id));
    if (chosen.length === 0) continue;
    const runs = await runner.localizeBugs(chosen.map((bug) => ({ ...bug, set, name: bug.id })));
    if (runs[0].beside) paired.push({ set, runs });
    bugs.push(...runs.map(({ rank, seconds, report, beside }, index) => ({
      set,
      bug: chosen[index].id,
      rank: rank ?? '-',
      engine: report?.engine ?? '-',
      confidence: report?.confidence ?? 'failed',
      time: show.seconds(seconds),
      ...(beside && { 'rank, other': beside.rank ?? '-', 'time, other': show.seconds(beside.seconds) }),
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
  if (paired.length > 1) paired.push({ set: 'all', runs: paired.flatMap(({ runs }) => runs) });
  return [{ rows: totals }, { caption: 'Beside the other build:', rows: paired.map(({ set, runs }) => besideRow(set, runs)) }, { rows: bugs }];
}

module.exports = { title: 'Real bugs', summary: 'ranks of bugs from npm releases, which it downloads', hasOwnCases: true, measure };
