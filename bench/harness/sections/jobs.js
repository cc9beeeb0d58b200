// What a second thread gains, and whether the number of threads changes the ranking.
'use strict';
const { against, show } = require('../markdown');
const { timesOf, wasCut } = require('../statistics');

/** @typedef {import('../tools').Run} Run */

/** @param {Run} run */
const rankingOf = ({ report }) => JSON.stringify(report.ranking.map(({ line, score }) => [line, score]));

/** @param {Run[]} runs */
const rankAlike = (runs) => runs.every((run) => run.report) && new Set(runs.map(rankingOf)).size === 1;

/** @param {Run[]} single @param {Run[]} double */
function speedupRows(single, double) {
  const sound = [...single, ...double].every((run) => !run.error);
  return Object.entries({ total: 'summed', mean: 'geometric mean' }).map(([field, time]) => {
    const [one, two] = [timesOf(single)[field], timesOf(double)[field]];
    const speedup = against(show.ratio(one / two), '≥ 1.8×', sound && one / two >= 1.8);
    return { time, '1 job': show.seconds(one), '2 jobs': show.seconds(two), speedup };
  });
}

/** @param {import('.').Bench} bench */
async function measure({ runner, select }) {
  const cases = select(['corpus']);
  if (cases.length === 0) return [];
  const byJobs = [];
  for (const jobs of [1, 2, 5]) byJobs.push(await runner.localize(cases, { jobs }));

  const outcomes = cases.map(({ name }, index) => ({ name, runs: byJobs.map((runs) => runs[index]) }));
  const uncut = outcomes.filter(({ runs }) => !runs.some(wasCut));
  const differing = uncut.filter(({ runs }) => !rankAlike(runs)).map(({ name }) => name);
  const agreement = {
    cases: cases.length,
    'cut short, so not compared': cases.length - uncut.length,
    identical: against(`${uncut.length - differing.length} of ${uncut.length}`, 'all', differing.length === 0),
    differing: differing.join(', ') || '-',
  };
  return [
    { caption: 'Time on the corpus:', rows: speedupRows(byJobs[0], byJobs[1]) },
    { caption: 'Rankings, as lines and scores, at 1, 2 and 5 jobs:', rows: [agreement] },
  ];
}

module.exports = { title: 'Jobs', summary: 'two jobs against one; the same ranking at 1, 2 and 5 jobs', measure };
