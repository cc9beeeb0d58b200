// How well `mbfl-cli suite` ranks real bugs from their projects' own tests.
'use strict';
const { groupBy } = require('../cases');
const { show } = require('../markdown');
const { selectSuites } = require('../real-suites/cases');
const { TECHNIQUES } = require('../real-suites/trial');
const { median, summarize, wasCut } = require('../statistics');

/** @typedef {import('../real-suites/cases').RealSuite & import('../real-suites/trial').Trial} Result */
/** @typedef {import('../markdown').Row} Row */

/** A report's `runner` when mbfl could not tell one test from another. */
const NO_RUNNER = 'exit status';

/** The field behind each heading. */
const GROUPINGS = { language: 'language', runner: 'runner', 'kind of fault': 'kind' };

/** @param {import('../tools').Run} run */
const ranksByTest = ({ rank, report }) => rank !== null && report.runner !== NO_RUNNER;

/** @param {Result[]} results @param {string} technique @returns {Row} */
function figuresOf(results, technique) {
  const runs = results.map((result) => ({ ...result.runs[technique], plainSeconds: result.plainSeconds }));
  const { top1, top5, top10, cut, failed } = summarize(runs);
  const answered = runs.filter((run) => !run.error);
  return {
    'top-1': top1,
    'top-5': top5,
    'top-10': top10,
    median: show.seconds(median(answered.map((run) => run.seconds))),
    'of a plain run': show.ratio(median(answered.map((run) => run.seconds / run.plainSeconds))),
    'cut short': cut,
    'ranked, by test': runs.filter(ranksByTest).length,
    failed,
  };
}

/** @param {Result[]} results @returns {Row} the default's figures, each with Ochiai's beside it */
function cellsOf(results) {
  const [ours, ochiai] = Object.keys(TECHNIQUES).map((technique) => figuresOf(results, technique));
  const cells = Object.keys(ours).map((heading) => [heading, `${ours[heading]} (${ochiai[heading]})`]);
  return { cases: results.length, ...Object.fromEntries(cells) };
}

/** @param {Result} result @returns {Row} */
const detailsOf = ({ id, language, runner, kind, plainSeconds, runs: { default: run, ochiai } }) => ({
  case: id,
  language,
  runner,
  kind,
  rank: `${run.rank ?? '-'} (${ochiai.rank ?? '-'})`,
  time: `${show.seconds(run.seconds)} (${show.seconds(ochiai.seconds)})`,
  'plain run': show.seconds(plainSeconds),
  'cut short': wasCut(run) ? 'yes' : 'no',
  'run as': run.report?.runner ?? '-',
  confidence: run.report?.confidence ?? 'failed',
});

/** @param {import('.').Bench} bench */
async function measure({ runner, only, sample, resume, verbose }) {
  const suites = selectSuites({ only, sample });
  if (suites.length === 0) return [];
  const results = (await runner.realSuites(suites, resume)).map((trial, index) => ({ ...suites[index], ...trial }));
  const caption = 'The default technique, with Ochiai in parentheses. "Ranked, by test" counts the rankings that hold the fault '
    + 'and rest on coverage by test. A failed run is a miss, and is left out of the times.';
  const groups = Object.entries(GROUPINGS).map(([heading, field]) => ({
    rows: groupBy(results, field).map(([value, members]) => ({ [heading]: value, ...cellsOf(members) })),
  }));
  return [{ caption, rows: [cellsOf(results)] }, ...groups, { rows: verbose ? results.map(detailsOf) : [] }];
}

module.exports = { title: 'Real test suites', summary: 'ranks and time of `suite` on bugs from npm releases that ship their tests', optional: true, hasOwnCases: true, measure };
