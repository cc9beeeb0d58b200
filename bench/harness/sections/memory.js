// How much memory `mbfl-cli suite` and its Node.js processes take together on a large suite.
'use strict';
const { against, show } = require('../markdown');
const { NAME, TESTS, largeProject } = require('../projects/large');
const { wasCut } = require('../statistics');

const JOBS = [1, 2];
const TARGET_MEGABYTES = 1024;
const CAPTION = 'Peak memory is the largest sampled sum of the resident memory of mbfl and of every process under it. '
  + 'A run that failed or was cut short meets no target, since its full cost is unknown.';

/** @param {import('../tools').WatchedRun} run @param {number} jobs */
function cellsOf(run, jobs) {
  const completed = !run.error && !wasCut(run);
  const share = run.peakMegabytes / jobs;
  return {
    tests: run.report?.stats.tests ?? '-',
    rank: run.error ? 'failed' : run.rank ?? '-',
    time: show.seconds(run.seconds),
    completed: completed ? 'yes' : wasCut(run) ? 'no, cut short' : 'no',
    processes: run.processes,
    'peak memory': show.megabytes(run.peakMegabytes),
    'for each job': against(show.megabytes(share), `≤ ${TARGET_MEGABYTES} MB`, completed && share <= TARGET_MEGABYTES),
  };
}

/** @param {import('.').Bench} bench */
async function measure({ runner, sets, only = [NAME] }) {
  if (sets || !only.includes(NAME)) return [];
  const project = largeProject();
  const rows = [];
  for (const jobs of JOBS) {
    const [run] = await runner.watchedSuite([project], { jobs });
    rows.push({ project: project.name, jobs, ...cellsOf(run, jobs) });
  }
  return [{ caption: CAPTION, rows }];
}

module.exports = { title: 'Memory', summary: `peak memory of \`suite\` and its processes on ${TESTS} Mocha tests`, optional: true, hasOwnCases: true, measure };
