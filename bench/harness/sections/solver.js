// What the solver adds to coverage, and how localization fares when it has to find the failing input.
'use strict';
const fs = require('node:fs');
const { fileOf } = require('../cases');
const { against, show } = require('../markdown');
const { sum } = require('../statistics');
const { temporaryFolder } = require('../temporary');

/** @typedef {import('../cases').Case} Case */
/** @typedef {import('../markdown').Table} Table */

/** @param {string} name @param {import('../tools').Coverage[]} results */
function coverageRow(name, results) {
  const total = (field) => sum(results.map((result) => result[field]));
  const reached = (field) => `${total(field)} (${show.percent(total(field) / total('total'))})`;
  return {
    case: name,
    branches: total('total'),
    'without the solver': reached('generated'),
    'with the solver': reached('solved'),
    gain: show.change(total('solved') - total('generated'), 0),
  };
}

/** @param {import('.').Bench} bench @returns {Promise<Table>} */
async function coverage({ runner, select, only }) {
  const cases = select(['corpus'], ({ name }) => Boolean(only) || name.endsWith('-a'));
  const results = await runner.coverage(cases);
  const rows = results.map((result, index) => (result.error ? { case: cases[index].name, branches: 'failed' } : coverageRow(cases[index].name, [result])));
  const finished = results.filter((result) => !result.error);
  if (finished.length > 1) rows.push(coverageRow(`all ${finished.length}`, finished));
  return { caption: `Branches of the corpus that generated inputs reach, and after up to ${finished[0]?.solverSeconds ?? '-'} s of solving:`, rows };
}

/** The errors that a pipeline's source throws, as mbfl prints them. @param {Case} one */
function throwsIn(one) {
  const statements = fs.readFileSync(fileOf(one, '.js'), 'utf8').matchAll(/throw new (\w+)\('([^']*)'\)/g);
  return [...new Set([...statements].map(([, type, message]) => `throw: ${type}: ${message}`))];
}

/** @param {number} count @param {number} total */
const allOf = (count, total) => against(`${count} of ${total}`, 'all', count === total);

/** @param {import('.').Bench} bench @returns {Promise<Table>} */
async function exploration({ runner, selectExamples }) {
  const cases = selectExamples('pipelines');
  const rows = (await runner.explore(cases)).map(({ error, seconds, branches, paths, throws }, index) => {
    const one = cases[index];
    if (error) return { program: one.name, paths: 'failed' };
    const kinds = throwsIn(one);
    return {
      program: one.name,
      paths,
      'branches at the start': branches.reachedAtStart,
      'at the end': allOf(branches.reached, branches.total),
      'kinds of throw': allOf(kinds.filter((kind) => throws.includes(kind)).length, kinds.length),
      time: show.seconds(seconds),
    };
  });
  return { caption: '`explore`, from one passing input:', rows };
}

/** Copies the subjects without their initial inputs, which include failing ones. @param {Case[]} subjects @returns {Case[]} */
function withoutInputs(subjects) {
  if (subjects.length === 0) return [];
  const folder = temporaryFolder();
  fs.cpSync(subjects[0].folder, folder, { recursive: true, filter: (file) => !/\.inputs?\.json$/.test(file) });
  return subjects.map((one) => ({ ...one, folder }));
}

/** @param {import('.').Bench} bench @returns {Promise<Table>} */
async function localization({ runner, selectExamples }) {
  const cases = [...withoutInputs(selectExamples('subjects')), ...selectExamples('pipelines')];
  const rows = (await runner.localize(cases)).map(({ error, rank, seconds }, index) => ({
    program: cases[index].name,
    'starts from': cases[index].set === 'subjects' ? 'a grammar' : 'a passing input',
    rank: against(error ? 'failed' : rank ?? '-', '1', rank === 1),
    time: show.seconds(seconds),
  }));
  return { caption: '`localize`, given no failing input:', rows };
}

/** @param {import('.').Bench} bench */
async function measure(bench) {
  return [await coverage(bench), await exploration(bench), await localization(bench)];
}

module.exports = { title: 'Solver', summary: 'coverage with and without the solver, and ranks with no failing input', hasOwnCases: true, measure };
