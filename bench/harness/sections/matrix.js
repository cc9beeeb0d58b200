// The kill matrix by the fast path and by the reference path.
'use strict';
const { groupBy } = require('../cases');
const { against, show } = require('../markdown');
const { sum } = require('../statistics');

const LEFT_OUT = ['chess-a', 'codec-a'];

/** The reference path is slow, so the corpus gives at most one case a program. @param {import('../cases').Case} one */
const isWanted = ({ set, name }) => set === 'example' || (name.endsWith('-a') && !LEFT_OUT.includes(name));

/** @param {import('.').Bench} bench */
async function measure({ runner, select }) {
  const rows = [];
  for (const [set, cases] of groupBy(select(['example', 'corpus'], isWanted), 'set')) {
    const results = await runner.matrix(cases);
    const total = (field) => sum(results.map((result) => result[field]));
    const speedup = total('referenceSeconds') / total('fastSeconds');
    const identical = results.filter((result) => result.identical).length;
    rows.push({
      set,
      cases: cases.length,
      fast: show.seconds(total('fastSeconds')),
      reference: show.seconds(total('referenceSeconds')),
      speedup: against(show.ratio(speedup), '≥ 10×', speedup >= 10),
      identical: against(identical, 'all', identical === cases.length),
      'decided without a run': show.percent(1 - total('runs') / total('pairs')),
    });
  }
  return [{ caption: `Summed time on one thread. The corpus gives its \`-a\` cases, except ${LEFT_OUT.join(' and ')}:`, rows }];
}

module.exports = { title: 'Kill matrix', summary: 'the fast path against the reference path', measure };
