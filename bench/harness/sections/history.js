// What history does for `mbfl-cli suite`: where a recent change has the bug, and where none has.
'use strict';
const { groupBy } = require('../cases');
const { show } = require('../markdown');
const { selectSuites, withHistory } = require('../real-suites/cases');
const { median, summarize } = require('../statistics');

/** @typedef {import('../real-suites/cases').RealSuite & {run: import('../tools').Run}} Result */
/** @typedef {import('../markdown').Row} Row */

/** @param {Result} result */
const blamesAChange = ({ run }) => run.report?.guiltyChanges.length > 0;

/** @param {Result[]} results @returns {Row} */
function figuresOf(results) {
  const runs = results.map(({ run }) => run);
  const { top1, top5, top10, cut, failed } = summarize(runs);
  const answered = runs.filter((run) => !run.error);
  return {
    cases: results.length,
    'top-1': top1,
    'top-5': top5,
    'top-10': top10,
    'a change is blamed': results.filter(blamesAChange).length,
    median: show.seconds(median(answered.map((run) => run.seconds))),
    'in history': show.seconds(median(answered.map((run) => run.report.stats.phases.history ?? 0))),
    'cut short': cut,
    failed,
  };
}

/** @param {Result} result @returns {Row} */
const detailsOf = (result) => ({
  case: result.name,
  rank: result.run.rank ?? '-',
  time: show.seconds(result.run.seconds),
  'a change is blamed': blamesAChange(result) ? 'yes' : 'no',
  confidence: result.run.report?.confidence ?? 'failed',
});

/** @param {'regression' | 'innocent'} layout @returns {import('.').Section['measure']} */
const measureIn = (layout) => async ({ runner, only, sample, resume, verbose }) => {
  const suites = selectSuites({ only, sample }).filter(({ later }) => later || layout === 'innocent').map((suite) => withHistory(suite, layout));
  if (suites.length === 0) return [];
  const results = (await runner.defaultRuns(suites, resume)).map((run, index) => ({ ...suites[index], run }));
  const languages = groupBy(results, 'language').map(([language, members]) => ({ language, ...figuresOf(members) }));
  return [{ rows: [{ language: 'all', ...figuresOf(results) }, ...languages] }, { rows: verbose ? results.map(detailsOf) : [] }];
};

const shared = { optional: true, hasOwnCases: true };

module.exports = {
  regressions: { ...shared, title: 'Regressions', summary: 'the real suites, with the bug among uncommitted changes', measure: measureIn('regression') },
  'innocent-history': { ...shared, title: 'Innocent history', summary: 'the real suites, after commits that do not have the bug', measure: measureIn('innocent') },
};
