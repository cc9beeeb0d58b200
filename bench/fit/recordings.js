// Each case's evidence, recorded once in the build folder, and the features that the present build makes of it.
'use strict';
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { execute } = require('../harness/execute');

/** @typedef {{tests: number, lines: {place: string, isFaulty: boolean}[], columns: Record<string, number[]>}} Table Of one group of failing tests. */
/** @typedef {import('./cases').TrainingCase & {set: string, evidence: string}} Recording */
/** @typedef {Recording & {tables: Table[]}} Example */

const BUILD = path.join(__dirname, '../../build');
/** A case has one core, and a ranking does not depend on that unless time runs out. */
const OPTIONS = ['--jobs', '1', '--time-limit', '40', '--format', 'json'];
const LIMIT_SECONDS = 600;

/** @param {string} set @param {import('./cases').TrainingCase} one @returns {Recording} */
const recordingOf = (set, one) => ({ ...one, set, evidence: path.join(BUILD, 'evidence', set, `${one.name}.json`) });

/** Runs those that have no evidence yet. @param {Recording[]} recordings @returns {Promise<number>} how many failed */
async function record(recordings) {
  const pending = recordings.filter(({ evidence }) => !fs.existsSync(evidence));
  let failures = 0;
  const work = async () => {
    for (let one = pending.shift(); one; one = pending.shift()) {
      const { args: [command, ...args], cwd, variables } = one.prepare();
      fs.mkdirSync(path.dirname(one.evidence), { recursive: true });
      const call = [command, ...OPTIONS, '--evidence', one.evidence, ...args];
      const { failure, stdout, stderr } = await execute(path.join(BUILD, 'bin/mbfl-cli'), call, LIMIT_SECONDS, cwd, { variables });
      failures += failure ? 1 : 0;
      console.error(`${one.set}/${one.name}: ${failure ? `${failure}: ${stderr.trim()}` : `${JSON.parse(stdout).stats.seconds.toFixed(1)} s`}`);
    }
  };
  await Promise.all(Array.from({ length: os.availableParallelism() }, work));
  return failures;
}

/** @param {Recording[]} recordings @returns {Promise<Example[]>} those that have evidence */
async function examplesOf(recordings) {
  const recorded = recordings.filter(({ evidence }) => fs.existsSync(evidence));
  const jobs = os.availableParallelism();
  const shares = Array.from({ length: jobs }, (_, job) => recorded.filter((_, index) => index % jobs === job));
  const examples = await Promise.all(shares.map(async (share) => {
    const input = share.map(({ evidence, fault }) => `${JSON.stringify({ evidence, fault })}\n`).join('');
    const { stdout, stderr, failure } = await execute(path.join(BUILD, 'bin/mbfl-probe'), ['features'], LIMIT_SECONDS, undefined, { input });
    if (failure) throw new Error(`mbfl-probe features failed: ${stderr}`);
    const lines = stdout.split('\n');
    return share.map((one, index) => ({ ...one, tables: JSON.parse(lines[index]) }));
  }));
  return recorded.map((_, index) => examples[index % jobs][Math.floor(index / jobs)]);
}

module.exports = { examplesOf, record, recordingOf };
