// How time and memory grow with the program and with the input.
'use strict';
const { FACTOR, withLargerInput, withLargerProgram } = require('../enlarge');
const { against, show } = require('../markdown');
const { wasCut } = require('../statistics');
const { temporaryFolder } = require('../temporary');

/** @typedef {import('../tools').Run} Run */

/** Measured unless --only names others. Their inputs hold no objects, which the larger program would not copy. */
const USUAL_CASES = ['ledger', 'avl-a', 'textdiff-a'];
const ENLARGEMENTS = { [`program × ${FACTOR}`]: withLargerProgram, [`input × ${FACTOR}`]: withLargerInput };

/** @param {Run} run */
const cellsOf = (run) => ({
  rank: run.error ? 'failed' : run.rank ?? '-',
  time: show.seconds(run.seconds) + (wasCut(run) ? ', cut short' : ''),
  'peak memory': show.megabytes(run.peakMegabytes),
});

/** A run that failed or was cut short meets no target, since its full cost is unknown. @param {Run} large @param {Run} original */
function growthCells(large, original) {
  const finished = [large, original].every((run) => !run.error && !wasCut(run));
  const growth = (ratio) => against(show.ratio(ratio), `≤ ${FACTOR}×`, finished && ratio <= FACTOR);
  return { 'growth in time': growth(large.seconds / original.seconds), 'growth in memory': growth(large.peakMegabytes / original.peakMegabytes) };
}

/** @param {import('.').Bench} bench */
async function measure({ runner, select, only = USUAL_CASES }) {
  const folder = temporaryFolder();
  const rows = [];
  for (const one of select(undefined, ({ name, heldOut }) => only.includes(name) && !heldOut)) {
    const [original] = await runner.localize([one]);
    rows.push({ case: one.name, size: 'original', ...cellsOf(original) });
    for (const [size, enlarge] of Object.entries(ENLARGEMENTS)) {
      const larger = enlarge(one, folder);
      const [{ agree }] = await runner.compare([larger]);
      const [run] = agree ? [] : await runner.localize([larger]);
      rows.push({ case: one.name, size, ...(run ? { ...cellsOf(run), ...growthCells(run, original) } : { rank: 'the input no longer fails' }) });
    }
  }
  return [{ rows }];
}

module.exports = { title: 'Scaling', summary: 'time and memory at ten times the program and ten times the input', needsBaseline: true, measure };
