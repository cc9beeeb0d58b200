// Whether inferred conditions are quick to find, true, and able to catch a fault.
'use strict';
const path = require('node:path');
const { fileOf } = require('../cases');
const { against, show } = require('../markdown');
const { sum, timesOf } = require('../statistics');
const { FRESH_INPUTS } = require('../survival');
const { temporaryFolder } = require('../temporary');

/** @typedef {import('../tools').Inference & {name: string, caught?: boolean, run?: import('../tools').Run}} Result */

/** @param {Result[]} results */
function figuresOf(results) {
  const total = (figureOf) => sum(results.map(figureOf));
  const conditions = total((result) => result.conditions);
  return {
    conditions,
    survival: 1 - total((result) => result.fallen.length) / conditions,
    rejected: total((result) => result.mutants.rejected) / total((result) => result.mutants.total),
  };
}

/** @param {Result[]} results */
function totalRow(results) {
  const finished = results.filter((result) => !result.error);
  const { conditions, survival, rejected } = figuresOf(finished);
  const { slowest } = timesOf(results);
  const allFinished = finished.length === results.length;
  const allTried = finished.every((result) => result.inputs === FRESH_INPUTS);
  const faults = results.filter((result) => result.caught !== undefined);
  return {
    programs: results.length,
    slowest: against(show.seconds(slowest), '< 10 s', allFinished && slowest < 10),
    conditions,
    survive: against(show.percent(survival), '≥ 95%', allFinished && allTried && survival >= 0.95),
    'mutants rejected': show.percent(rejected),
    'faults caught': `${faults.filter((result) => result.caught).length} of ${faults.length}`,
    'ranked first': faults.filter((result) => result.run?.rank === 1).length,
  };
}

/** @param {Result} result */
function programRow(result) {
  const { name, seconds, error, inputs, caught, run } = result;
  if (error) return { program: name, time: 'failed' };
  const { conditions, survival, rejected } = figuresOf([result]);
  return {
    program: name,
    time: show.seconds(seconds),
    conditions,
    'fresh inputs': inputs,
    survive: show.percent(survival),
    'mutants rejected': show.percent(rejected),
    'fault caught': caught === undefined ? '-' : caught ? 'yes' : 'no',
    rank: run?.error ? 'failed' : run?.rank ?? '-',
  };
}

/** @param {Result} result */
const fallenRows = ({ name, fallen = [] }) => fallen.map(({ owner, list, text, breaks }) => (
  { program: name, of: owner, kind: list.slice(0, -1), condition: `\`${text}\``, 'inputs against': breaks }));

/** @param {import('.').Bench} bench */
async function measure({ runner, select, selectExamples, verbose }) {
  const folder = temporaryFolder();
  const cases = [...select(['example']), ...selectExamples('specs', '.input.json')].map((one) => ({
    ...one,
    correct: fileOf(one, one.fault ? '.oracle.js' : '.js'),
    check: path.join(folder, `${one.name}.js`),
  }));
  if (cases.length === 0) return [];

  const results = [];
  for (const [index, inference] of (await runner.infer(cases)).entries()) {
    const one = cases[index];
    const [{ agree } = {}] = one.fault && !inference.error ? await runner.compare([one], one.check) : [];
    const [run] = agree === false ? await runner.localize([one], { check: one.check }) : [];
    results.push({ ...inference, name: one.name, caught: agree === undefined ? undefined : !agree, run });
  }
  const caption = `Conditions of the correct versions, each tried on up to ${FRESH_INPUTS} inputs from the baseline's generator:`;
  return [
    { caption, rows: [totalRow(results)] },
    { caption: 'A fault is caught if its failing input breaks a condition. The rank is with the conditions as the only oracle:', rows: results.map(programRow) },
    { caption: 'Conditions that fell (--json saves an input against each):', rows: verbose ? results.flatMap(fallenRows) : [] },
  ];
}

module.exports = { title: 'Inference', summary: 'inferred conditions against fresh inputs, mutants and faults', needsBaseline: true, hasOwnCases: true, measure };
