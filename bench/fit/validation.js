// Fits the model, and judges it on packages and programs that it was not fitted on.
'use strict';
const { SETS } = require('./cases');
const { PRIORS } = require('./priors');
const { fitCalibration, fitWeights, probabilityOf, sharesOf } = require('./softmax');

/** @typedef {import('./recordings').Example} Example */
/** @typedef {{example: Example, ranking: {place: string, share: number, isFaulty: boolean}[], rank: number}} Verdict */

const FOLDS = 8;
/** A fault that was put in on purpose is a slip, which a single edit undoes. People make those too, but seldom release them. */
const WEIGHT_OF_A_MADE_FAULT = 0.5;
/** As many as a report shows. */
const CALIBRATED_LINES = 10;

/** @param {Example} example */
const weightOf = ({ set }) => (SETS[set].isReal ? 1 : WEIGHT_OF_A_MADE_FAULT);

/** @param {Example[]} examples of one kind of tests @param {(name: string) => boolean} [isUsed] */
function fit(examples, isUsed = () => true) {
  const { deviation, means } = PRIORS[SETS[examples[0].set].tests];
  const names = Object.keys(examples[0].tables[0].columns).filter(isUsed);
  const samples = examples.flatMap((example) => {
    const table = example.tables.find(({ lines }) => lines.some(({ isFaulty }) => isFaulty));
    return table ? { table, weight: weightOf(example) } : [];
  });
  return fitWeights(samples, Object.fromEntries(names.map((name) => [name, means[name] ?? 0])), deviation);
}

/** As lib/rank/groups.cpp: each group's leader, and then the others. @param {Example} example @param {import('./softmax').Weights} weights @returns {Verdict} */
function judge(example, weights) {
  const tests = example.tables.reduce((sum, table) => sum + table.tests, 0);
  const joint = new Map();
  const leaders = example.tables.flatMap((table) => {
    const shares = sharesOf(table, weights);
    const lines = table.lines.map((line, i) => ({ ...line, share: shares[i] })).sort((a, b) => b.share - a.share);
    for (const line of lines) joint.set(line.place, { ...line, share: (joint.get(line.place)?.share ?? 0) + line.share * table.tests / tests });
    return lines.slice(0, 1);
  });
  const seen = new Set();
  const ranking = [...leaders, ...[...joint.values()].sort((a, b) => b.share - a.share)].filter(({ place }) => !seen.has(place) && seen.add(place));
  return { example, ranking, rank: ranking.findIndex(({ isFaulty }) => isFaulty) + 1 || Infinity };
}

/** @param {Example[]} examples @param {(name: string) => boolean} [isUsed] @returns {Verdict[]} */
function crossValidate(examples, isUsed) {
  const families = [...new Set(examples.map(({ family }) => family))].sort();
  const foldOf = ({ family }) => families.indexOf(family) % FOLDS;
  const models = Array.from({ length: FOLDS }, (_, fold) => fit(examples.filter((example) => foldOf(example) !== fold), isUsed));
  return examples.map((example) => judge(example, models[foldOf(example)]));
}

/** @param {Verdict[]} verdicts */
const calibrate = (verdicts) => fitCalibration(verdicts.flatMap(({ example, ranking }) => ranking.slice(0, CALIBRATED_LINES).map((line) => ({ ...line, weight: weightOf(example) }))));

/** @param {Verdict} verdict @param {import('./softmax').Calibration} calibration */
const probabilityOfLeader = ({ ranking }, calibration) => probabilityOf(ranking[0].share, calibration);

module.exports = { calibrate, crossValidate, fit, probabilityOfLeader };
