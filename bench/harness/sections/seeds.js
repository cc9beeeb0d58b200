// How much the seed moves the results.
'use strict';
const { groupBy } = require('../cases');
const { against, show } = require('../markdown');
const { summarize } = require('../statistics');

const SEEDS = [1, 2, 3];

/** @param {number[]} values */
const spread = (values) => Number((Math.max(...values) - Math.min(...values)).toFixed(1));

/** @param {import('.').Bench} bench */
async function measure({ runner, select }) {
  const rows = [];
  for (const [set, cases] of groupBy(select(), 'set')) {
    const summaries = [];
    for (const seed of SEEDS) summaries.push(summarize(await runner.localize(cases, { seed })));
    const firsts = summaries.map((summary) => summary.top1);
    const points = summaries.map((summary) => summary.points);
    rows.push({
      set,
      cases: cases.length,
      'top-1': firsts.join(' / '),
      'spread of top-1': against(spread(firsts), '≤ 2', spread(firsts) <= 2),
      points: points.map(show.points).join(' / '),
      'spread of points': against(show.points(spread(points)), '≤ 2', spread(points) <= 2),
    });
  }
  return [{ caption: `With seeds ${SEEDS.join(' / ')}:`, rows }];
}

module.exports = { title: 'Seeds', summary: 'top-1 and points with seeds 1 to 3', optional: true, measure };
