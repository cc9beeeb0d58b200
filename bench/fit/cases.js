// The cases that the model is fitted on. The held-out packages and the validation set are none of them.
'use strict';
const path = require('node:path');
const vm = require('node:vm');
const { selectCases } = require('../harness/cases');
const { projectsOf } = require('../harness/projects');
const { selectSuites, siteOf } = require('../harness/real-suites/cases');
const { releasesOf } = require('../harness/releases');
const { entryIn } = require('../real-bugs/unpack');

/**
 * @typedef {object} Call How to run mbfl-cli on a case.
 * @property {string[]} args
 * @property {string} cwd
 * @property {Record<string, string>} [variables]
 *
 * @typedef {object} TrainingCase
 * @property {string} name
 * @property {string} family its package or program, which is never judged by a model fitted on it
 * @property {{file: string, line: number}[]} fault
 * @property {string} [kind] of its fault
 * @property {() => Call} prepare
 *
 * @typedef {object} TrainingSet
 * @property {'given' | 'generated'} tests which of the two columns of weights it serves
 * @property {boolean} isReal
 * @property {() => TrainingCase[] | Promise<TrainingCase[]>} list
 */

const programOf = (name) => name.replace(/-\w$/, '');
const programs = (sets) => selectCases({ sample: 1 }, sets);

/** @param {string} set */
const suitesOf = (set) => selectSuites({}, set).map((suite) => ({
  ...suite,
  family: suite.package,
  prepare() {
    const { root, command, variables } = siteOf(suite);
    return { args: ['suite', '--', ...command], cwd: root, variables };
  },
}));

/** @param {import('../harness/cases').Case} one */
const projectCase = (one) => projectsOf([one]).map(({ name, kind, root, source, fault }) => ({
  name,
  kind,
  family: programOf(name),
  fault: fault.map((line) => ({ file: source, line })),
  prepare: () => ({ args: ['suite', '--no-history', '--', 'npm', 'test'], cwd: root }),
}));

/** @param {import('../harness/cases').Case} one */
const programCase = ({ name, kind, folder, fault }) => ({
  name,
  kind,
  family: programOf(name),
  fault: fault.map((line) => ({ file: `${name}.js`, line })),
  prepare: () => ({ args: ['localize', `${name}.js`], cwd: folder }),
});

/** @param {any} bug an entry of a manifest in real-bugs/ @param {string[]} oracle the arguments that name it */
function releaseCase(bug, oracle) {
  const args = ['localize', entryIn(path.join(bug.folder, 'faulty'), bug), ...oracle, '--input', JSON.stringify(bug.input)];
  return { name: bug.id, family: bug.package, fault: bug.fault, prepare: () => ({ args, cwd: path.join(bug.folder, 'faulty') }) };
}

const releases = async () => [...await releasesOf('first'), ...await releasesOf('second'), ...await releasesOf('third')];

/** @param {any} bug */
const withOracle = (bug) => releaseCase(bug, ['--oracle', entryIn(path.join(bug.folder, 'fixed'), bug)]);

/** None if the right output is an error, or is not plain data. @param {any} bug */
function withOneAnswer(bug) {
  try {
    const answer = JSON.stringify(vm.runInNewContext(`(${bug.fixedOutput})`));
    return answer ? releaseCase(bug, ['--expect', answer]) : [];
  } catch {
    return [];
  }
}

/** @type {Record<string, TrainingSet>} */
const SETS = {
  mined: { tests: 'given', isReal: true, list: () => suitesOf('mined') },
  'real-suites': { tests: 'given', isReal: true, list: () => suitesOf('real-suites') },
  projects: { tests: 'given', isReal: false, list: () => programs(['corpus']).flatMap(projectCase) },
  programs: { tests: 'generated', isReal: false, list: () => programs(['example', 'corpus', 'development']).map(programCase) },
  'real-bugs': { tests: 'generated', isReal: true, list: async () => (await releases()).map(withOracle) },
  'one-answer': { tests: 'generated', isReal: true, list: async () => (await releases()).flatMap(withOneAnswer) },
};

module.exports = { SETS };
