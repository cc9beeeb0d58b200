#!/usr/bin/env node
// Fits the weights of the combined technique to recorded evidence.
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const { groupBy } = require('../harness/cases');
const { renderTable } = require('../harness/markdown');
const { SETS } = require('./cases');
const { examplesOf, record, recordingOf } = require('./recordings');
const { weightsSource } = require('./table');
const { calibrate, crossValidate, fit, probabilityOfLeader } = require('./validation');

const HELP = `Usage: ./dev fit COMMAND [SET...]

  record    run mbfl on each case that has no evidence in build/evidence yet
  judge     rank each case with a model fitted on other packages, and count the hits
  misses    list the cases that such a model does not rank first
  ablate    judge without each family of features in turn
  write     fit on all cases, and write lib/rank/weights.cpp

Sets: ${Object.keys(SETS).join(', ')} (by default all)`;

const WEIGHTS_FILE = path.join(__dirname, '../../lib/rank/weights.cpp');
const CONFIDENT = 0.7;

/** @typedef {import('./validation').Verdict} Verdict */

/** @param {Verdict[]} verdicts */
const hitsOf = (verdicts) => ({
  cases: verdicts.length,
  first: verdicts.filter(({ rank }) => rank === 1).length,
  'top five': verdicts.filter(({ rank }) => rank <= 5).length,
  'mean reciprocal rank': (verdicts.reduce((sum, { rank }) => sum + 1 / rank, 0) / verdicts.length).toFixed(3),
});

/** @param {Verdict[]} verdicts @param {string} field of a case */
const verdictsBy = (verdicts, field) => groupBy(verdicts.map((verdict) => ({ ...verdict, key: verdict.example[field] })), 'key');

/** @param {import('./recordings').Example[]} examples */
function judge(examples) {
  const verdicts = crossValidate(examples);
  const calibration = calibrate(verdicts);
  const real = verdicts.filter(({ example }) => SETS[example.set].isReal);
  return [...verdictsBy(verdicts, 'set'), ...verdictsBy(real, 'kind')].map(([name, members]) => {
    const confident = members.filter((verdict) => probabilityOfLeader(verdict, calibration) >= CONFIDENT);
    return { 'set or kind': name, ...hitsOf(members), 'leaders of 70% or more': confident.length, 'of those, right': hitsOf(confident).first };
  });
}

/** @param {import('./recordings').Example[]} examples */
const misses = (examples) => crossValidate(examples).filter(({ rank }) => rank > 1).map(({ example, ranking, rank }) => ({
  case: `${example.set}/${example.name}`,
  kind: example.kind ?? '-',
  rank,
  fault: ranking[rank - 1]?.place ?? 'not reached',
  leader: ranking[0].place,
  'its share': ranking[0].share.toFixed(2),
}));

/** @param {import('./recordings').Example[]} examples */
function ablate(examples) {
  const familyOf = (name) => name.split('/')[0];
  return ['nothing', ...new Set(Object.keys(examples[0].tables[0].columns).map(familyOf))].map((family) => {
    const verdicts = crossValidate(examples, (name) => familyOf(name) !== family);
    return { without: family, ...hitsOf(verdicts.filter(({ example }) => SETS[example.set].isReal)) };
  });
}

/** @param {import('./recordings').Example[]} examples */
function weightsOf(examples) {
  const { slope, offset } = calibrate(crossValidate(examples));
  return { ...fit(examples), 'calibration/slope': slope, 'calibration/offset': offset };
}

async function main([command, ...named]) {
  const reports = { judge, misses, ablate };
  const isKnown = ['record', 'write', ...Object.keys(reports)].includes(command) && named.every((set) => set in SETS);
  if (!isKnown) throw new Error(HELP);
  const recordings = [];
  for (const set of named.length > 0 ? named : Object.keys(SETS)) recordings.push(...(await SETS[set].list()).map((one) => recordingOf(set, one)));
  if (command === 'record') return void (process.exitCode = (await record(recordings)) > 0 ? 1 : 0);

  const examples = await examplesOf(recordings);
  console.error(`${examples.length} of ${recordings.length} cases have evidence`);
  const kinds = ['given', 'generated'].map((tests) => examples.filter(({ set }) => SETS[set].tests === tests));
  if (command !== 'write') return kinds.filter((kind) => kind.length > 0).forEach((kind) => console.log(renderTable({ rows: reports[command](kind) })));
  if (kinds.some((kind) => kind.length === 0)) throw new Error('write needs evidence from both given and generated tests');
  fs.writeFileSync(WEIGHTS_FILE, weightsSource(...kinds.map(weightsOf)));
}

process.on('SIGINT', () => process.exit(130));
process.on('SIGTERM', () => process.exit(143));
main(process.argv.slice(2)).catch((error) => {
  console.error(error.message);
  process.exitCode = 2;
});
