// Every technique on every set.
'use strict';
const { groupBy } = require('../cases');
const { entryOf } = require('../chart');
const { show } = require('../markdown');
const { summarize } = require('../statistics');

const TECHNIQUES = ['combined', 'muse', 'metallaxis', 'ochiai', 'tarantula', 'dstar', 'op2', 'jaccard', 'barinel'];

/** @param {import('.').Bench} bench */
async function measure({ runner, select }) {
  const tables = [];
  for (const [set, cases] of groupBy(select(), 'set')) {
    const rows = [];
    const panel = { title: `By technique, on ${set} (${cases.length} cases)`, entries: [] };
    for (const technique of TECHNIQUES) {
      const summary = summarize(await runner.localize(cases, { technique }));
      const { top1, top3, top5, points, times, cut } = summary;
      panel.entries.push(entryOf(technique, summary));
      rows.push({
        technique,
        'top-1': top1,
        'top-3': top3,
        'top-5': top5,
        points: show.points(points),
        'geometric mean': show.seconds(times.mean),
        slowest: show.seconds(times.slowest),
        'cut short': cut,
      });
    }
    tables.push({ caption: `On ${set} (cases: ${cases.length}):`, rows, panel });
  }
  return tables;
}

module.exports = { title: 'Techniques', summary: 'ranks, points and time of all nine techniques', measure };
