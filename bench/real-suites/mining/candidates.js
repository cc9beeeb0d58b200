// Finds changes that a package's own tests tell apart: those of a release pass, and fail with one file of the release before.
'use strict';
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { layOutFixed, packagesOf, prefetch, takeFrom } = require('../unpack');
const { diffOf, hunksOf } = require('./hunks');
const { importsOf } = require('./imports');
const { recipeFor, runnerOf } = require('./recipe');
const { Release, patchReleasesOf } = require('./releases');

/**
 * @typedef {object} Candidate
 * @property {Omit<import('../unpack').Bug, 'fault' | 'kind' | 'summary'>} bug
 * @property {import('./hunks').Hunk[]} hunks
 * @property {string} diff of the source file
 * @property {string} testDiff
 * @property {string} failure what the failing run printed
 */

// So that no package takes much of the set, or of the time. Few packages in TypeScript ship their tests.
const MAX_CANDIDATES = { js: 5, ts: 9 };
const MAX_PAIRS = 30;
const MAX_SETBACKS = 3;
const PAIRS_IN_A_DOWNLOAD = 10;

// With more, a release is a rewrite, and has no place that is the fault.
const MAX_CHANGED_SOURCES = 4;
const MAX_CHANGED_LINES = 50;

/** The changed test files, and then those nearest to them, as someone at work on that part would run. */
const MAX_TEST_FILES = { changed: 3, all: 8 };
const RUN_LIMIT_SECONDS = 20;

/** Other people's tests get no network, and can write only in their folder. @param {string[]} command @param {string} dir */
function runTests(command, dir) {
  const sandbox = ['--unshare-all', '--die-with-parent', '--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc', '--tmpfs', '/tmp', '--bind', dir, dir];
  const env = { ...process.env, NO_COLOR: '1', PATH: `${dir}/node_modules/.bin:${process.env.PATH}` };
  const options = { cwd: dir, env, encoding: 'utf8', maxBuffer: Infinity, timeout: RUN_LIMIT_SECONDS * 1000, killSignal: 'SIGKILL' };
  const { status, stdout, stderr, error } = spawnSync('bwrap', [...sandbox, ...command.filter((word) => word !== 'npx')], options);
  if (error?.code === 'ENOENT') throw error;
  return { passes: status === 0, fails: status > 0, printed: stdout + stderr };
}

/** @param {string} root @param {import('../unpack').Bug} bug @returns {string[]} its packages, with the versions that were installed */
function pinned(root, bug) {
  const installed = (name) => JSON.parse(fs.readFileSync(path.join(packagesOf(root, bug), name, 'package.json'), 'utf8')).version;
  return bug.install.map((spec) => spec.replace(/(?<=.)@.*/, '')).map((name) => `${name}@${installed(name)}`);
}

/** @param {Release} release @param {string[]} changed @param {string} source @returns {string[]} */
function withNeighbours(release, changed, source) {
  const { packages } = importsOf(release, changed);
  const distanceOf = (test) => Math.abs(release.tests.indexOf(test) - release.tests.indexOf(changed[0]));
  const fits = (test) => {
    const needs = importsOf(release, [test]);
    return needs.files.has(source) && [...needs.packages].every((name) => packages.has(name)) && runnerOf(release, test) === runnerOf(release, changed[0]);
  };
  const nearest = release.tests.toSorted((a, b) => distanceOf(a) - distanceOf(b)).slice(0, 3 * MAX_TEST_FILES.all);
  return [...new Set([...changed, ...nearest.filter(fits)])].slice(0, MAX_TEST_FILES.all).sort();
}

class PackageMiner {
  /** @type {Candidate[]} */
  candidates = [];
  /** @type {string[]} Why the tests of a release could not be run, or failed. */
  setbacks = [];

  /** @param {string} root @param {Candidate['bug'][]} known those of an earlier run */
  constructor(root, known) {
    this.root = root;
    this.known = known;
  }

  get isDone() {
    const bugs = [...this.known, ...this.candidates.map(({ bug }) => bug)];
    return bugs.length >= MAX_CANDIDATES[bugs[0]?.language] || this.setbacks.length >= MAX_SETBACKS + bugs.length;
  }

  /** @param {import('./releases').Pair} pair */
  tryPair(pair) {
    const [older, newer] = [pair.faulty, pair.fixed].map((version) => new Release(this.root, pair.package, version));
    if (newer.tests.length === 0) throw new Error('it ships no tests');
    const differs = (file) => older.read(file) !== newer.read(file);
    const sources = newer.sources.filter(differs);
    if (sources.length > MAX_CHANGED_SOURCES) return;
    for (const source of sources.filter((file) => older.files.includes(file))) {
      const [from, to] = [older, newer].map(({ folder }) => path.join(folder, source));
      const hunks = hunksOf(from, to);
      const size = hunks.reduce((sum, hunk) => sum + hunk.size, 0);
      const tests = newer.tests.filter((test) => differs(test) && importsOf(newer, [test]).files.has(source)).slice(0, MAX_TEST_FILES.changed);
      const found = size > 0 && size <= MAX_CHANGED_LINES && tests.length > 0 && this.#tryFile(pair, newer, source, tests);
      if (!found) continue;
      const testDiff = tests.map((test) => diffOf(older.files.includes(test) ? path.join(older.folder, test) : '/dev/null', path.join(newer.folder, test), 2));
      this.candidates.push({ ...found, hunks, diff: diffOf(from, to, 12), testDiff: testDiff.join('') });
      return;
    }
  }

  /** @param {import('./releases').Pair} pair @param {Release} release @param {string} source @param {string[]} tests */
  #tryFile(pair, release, source, tests) {
    const id = `${pair.package.replace('@', '').replace('/', '-')}-${pair.faulty}`;
    const language = release.isTypeScript ? 'ts' : 'js';
    const bugWith = (files) => ({ id, ...pair, language, ...recipeFor(release, files), restore: [source] });
    const narrow = bugWith(tests);
    if (!narrow.command) throw new Error('its tests are out of reach');
    const dir = layOutFixed(this.root, narrow);
    try {
      const fixed = runTests(narrow.command, dir);
      if (!fixed.passes) throw new Error(`its own tests fail: ${fixed.printed.slice(-1000)}`);
      takeFrom(this.root, narrow, pair.faulty, [source]);
      const faulty = runTests(narrow.command, dir);
      if (!faulty.fails) return undefined;
      const files = withNeighbours(release, tests, source);
      const wide = bugWith(files);
      const bug = files.length > tests.length && runTests(wide.command, layOutFixed(this.root, wide)).passes ? wide : narrow;
      return { bug: { ...bug, install: pinned(this.root, bug) }, failure: faulty.printed };
    } finally {
      fs.rmSync(dir, { recursive: true, force: true });
    }
  }
}

/**
 * Takes them as they come, from the newest release back, or from the oldest of those that are known.
 * @param {string} root @param {string} name of a package @param {Candidate['bug'][]} known
 */
function minePackage(root, name, known) {
  const miner = new PackageMiner(root, known);
  const all = patchReleasesOf(name).slice(0, MAX_PAIRS);
  const pairs = all.slice(all.findLastIndex(({ fixed }) => known.some((bug) => bug.fixed === fixed)) + 1);
  for (const [i, pair] of pairs.entries()) {
    if (miner.isDone) break;
    try {
      if (i % PAIRS_IN_A_DOWNLOAD === 0) prefetch(root, name, pairs.slice(i, i + PAIRS_IN_A_DOWNLOAD).flatMap(({ faulty, fixed }) => [faulty, fixed]));
      miner.tryPair(pair);
    } catch (error) {
      if (error.path === 'bwrap') throw new Error('mining needs bubblewrap', { cause: error });
      miner.setbacks.push(`${pair.fixed}: ${error.message}`);
    }
  }
  return { candidates: miner.candidates, setbacks: miner.setbacks };
}

module.exports = { minePackage };
