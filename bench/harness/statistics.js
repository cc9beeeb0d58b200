// Sums and averages, and the figures that describe a group of runs.
'use strict';

/** @typedef {import('./tools').Run} Run */

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {number[]} values */
const geometricMean = (values) => Math.exp(sum(values.map(Math.log)) / values.length);

/** @param {number[]} values */
function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** @param {{seconds: number}[]} runs */
function timesOf(runs) {
  const seconds = runs.map((run) => run.seconds);
  return { total: sum(seconds), mean: geometricMean(seconds), median: median(seconds), slowest: Math.max(...seconds) };
}

/** @param {Run} run */
const wasCut = (run) => run.report?.completion === 'time-limit';

/** @param {Run[]} runs */
function summarize(runs) {
  const top = (places) => runs.filter((run) => run.rank !== null && run.rank <= places).length;
  const repairs = runs.filter((run) => run.report?.confidence === 'repair');
  return {
    cases: runs.length,
    top1: top(1),
    top3: top(3),
    top5: top(5),
    top10: top(10),
    points: sum(runs.map((run) => Math.round(run.points * 10))) / 10,
    times: timesOf(runs),
    peakMegabytes: Math.max(...runs.map((run) => run.peakMegabytes)),
    cut: runs.filter(wasCut).length,
    failed: runs.filter((run) => run.error).length,
    repairs: repairs.length,
    rightRepairs: repairs.filter((run) => run.report.fault.rank === 1).length,
  };
}

/** @typedef {ReturnType<typeof summarize>} Summary */

module.exports = { median, sum, summarize, timesOf, wasCut };
