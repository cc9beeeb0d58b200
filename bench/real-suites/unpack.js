#!/usr/bin/env node
// Lays out real bugs behind their projects' own tests, from npm releases that ship those tests.
//   unpack.js MANIFEST DIR [--check] [ID...]
// DIR/<id>/ becomes the release `fixed`, with the files in `restore` taken back from the release `faulty`. So the test
// that came with the fix fails. With --check, `command` must pass before that and fail after it.
// The releases are other people's code: keep DIR out of version control. DIR/.releases and DIR/.packages are caches.
// The bugs were chosen without running mbfl. Their fault lines and summaries are model-labelled, from the diff between
// the two releases. A few cases hold two bugs.
'use strict';
const { execFileSync, spawnSync } = require('node:child_process');
const { createHash } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');
const { download, extract, pack } = require('../real-bugs/download');

/**
 * An entry of the manifest.
 * @typedef {object} Bug
 * @property {string} id
 * @property {string} package
 * @property {string} faulty the release with the bug
 * @property {string} fixed the release with the fix and its test
 * @property {string[]} restore the files taken from `faulty`
 * @property {string[]} install packages that the tests need
 * @property {string[]} [remove] files to drop, so that the tests run
 * @property {Record<string, string>} [files] small files to write, likewise
 * @property {string[]} command what runs the tests
 * @property {'js' | 'ts' | 'tsx'} language
 * @property {string} runner
 * @property {string} [transform] what compiles the TypeScript
 * @property {boolean} [diagnostics] whether that also checks types
 * @property {number} tests in one plain run; tape counts assertions
 * @property {number} failing of those
 * @property {number} seconds of one plain run, on two cores
 * @property {number} lines the size of the sources
 * @property {{file: string, line: number}[]} fault any of them is a hit; for added code, the statements before and after it
 * @property {'change' | 'omission' | 'mixed'} kind an omission's fix only adds statements
 * @property {string} summary
 * @property {string} [later] a later release on which the tests pass, for `layOutRegression`
 * @property {string[]} [sources] the files and folders to take from `later`
 */

const CHECK_LIMIT_SECONDS = 300;
const INNOCENT_COMMITS = 5;

const copy = (from, to) => fs.cpSync(from, to, { recursive: true, verbatimSymlinks: true });

/** A folder that `fill` fills once, and that is never seen half full. @param {string} dir @param {(draft: string) => void} fill */
function cached(dir, fill) {
  if (!fs.existsSync(dir)) {
    fs.mkdirSync(path.dirname(dir), { recursive: true });
    const draft = fs.mkdtempSync(`${dir}.draft-`);
    fill(draft);
    fs.renameSync(draft, dir);
  }
  return dir;
}

const folderOf = (root, name, version) => path.join(root, '.releases', `${name.replace('/', '+')}@${version}`);

/** @param {string} root @param {Bug} bug @param {string} version @returns {string} the folder of that release */
const releaseOf = (root, bug, version) => cached(folderOf(root, bug.package, version), (dir) => download(bug.package, version, dir));

/** Fills the cache with one start of npm, which takes longer than a download. @param {string} root @param {string} name @param {string[]} versions */
function prefetch(root, name, versions) {
  const missing = [...new Set(versions)].filter((version) => !fs.existsSync(folderOf(root, name, version)));
  if (missing.length === 0) return;
  pack(name, missing, root).forEach((tarball, i) => cached(folderOf(root, name, missing[i]), (dir) => extract(tarball, dir)));
}

/** @param {string} root @param {Bug} bug @returns {string} a `node_modules`, shared by the bugs that install the same */
function packagesOf(root, { install }) {
  const name = createHash('sha1').update(install.toSorted().join()).digest('hex');
  const folder = cached(path.join(root, '.packages', name), (dir) => {
    fs.writeFileSync(path.join(dir, 'package.json'), '{}');
    fs.mkdirSync(path.join(dir, 'node_modules'));
    const options = ['--no-audit', '--no-fund', '--legacy-peer-deps', '--ignore-scripts', '--silent'];
    if (install.length > 0) execFileSync('npm', ['install', ...options, ...install], { cwd: dir });
  });
  return path.join(folder, 'node_modules');
}

/** Puts the named files or folders of one release in place of the case's own. */
function takeFrom(root, bug, version, names) {
  for (const name of names) {
    fs.rmSync(path.join(root, bug.id, name), { recursive: true, force: true });
    copy(path.join(releaseOf(root, bug, version), name), path.join(root, bug.id, name));
  }
}

function layOutFixed(root, bug) {
  const dir = path.join(root, bug.id);
  fs.rmSync(dir, { recursive: true, force: true });
  copy(releaseOf(root, bug, bug.fixed), dir);
  for (const name of ['node_modules', ...bug.remove ?? []]) fs.rmSync(path.join(dir, name), { recursive: true, force: true });
  for (const [name, text] of Object.entries(bug.files ?? {})) {
    fs.mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    fs.writeFileSync(path.join(dir, name), text);
  }
  execFileSync('cp', ['-al', packagesOf(root, bug), dir]);
  return dir;
}

/** @param {Bug} bug @param {string} cwd */
function passes({ command: [program, ...args] }, cwd) {
  return spawnSync(program, args, { cwd, stdio: 'ignore', timeout: CHECK_LIMIT_SECONDS * 1000 }).status === 0;
}

/** The case gets no history, since a reverted fix would give the answer away. @param {string} root @param {Bug} bug */
function layOut(root, bug, check = false) {
  const dir = layOutFixed(root, bug);
  if (check && !passes(bug, dir)) throw new Error('the tests fail with the fix');
  takeFrom(root, bug, bug.faulty, bug.restore);
  if (check && passes(bug, dir)) throw new Error('the tests pass without the fix');
  return dir;
}

/** Makes `dir` a repository. @param {string} dir @returns {(subject: string) => void} commits all that is in it */
function startHistory(dir) {
  const git = (...args) => execFileSync('git', ['-c', 'user.name=example', '-c', 'user.email=example@example.com', ...args], { cwd: dir });
  git('init', '-q');
  fs.writeFileSync(path.join(dir, '.git/info/exclude'), 'node_modules\n');
  return (subject) => {
    git('add', '-A');
    git('commit', '-qm', subject);
  };
}

/**
 * The same case as a regression, for measuring evidence from git only. HEAD holds the `sources` of the release `later`,
 * and the working tree differs from it by the bug and by every unrelated change between the two releases.
 * @param {string} root @param {Bug} bug
 */
function layOutRegression(root, bug) {
  const dir = layOutFixed(root, bug);
  takeFrom(root, bug, bug.later, bug.sources);
  startHistory(dir)('The good version');
  takeFrom(root, bug, bug.fixed, bug.sources);
  takeFrom(root, bug, bug.faulty, bug.restore);
  return dir;
}

/**
 * The plain case, with a history that has had the bug all along. Each commit, and then the working tree, changes a
 * statement that does nothing, in the very files of the fault.
 * @param {string} root @param {Bug} bug
 */
function layOutInnocent(root, bug) {
  const dir = layOut(root, bug);
  const commit = startHistory(dir);
  const texts = new Map(bug.fault.map(({ file }) => [path.join(dir, file), fs.readFileSync(path.join(dir, file), 'utf8')]));
  for (let number = 1; number <= INNOCENT_COMMITS; number++) {
    for (const [file, text] of texts) fs.writeFileSync(file, `${text}\n;void ${number};\n`);
    commit(`Innocent change ${number}`);
  }
  for (const [file, text] of texts) fs.writeFileSync(file, text);
  return dir;
}

function main([manifest, root, ...rest]) {
  const ids = rest.filter((word) => word !== '--check');
  for (const bug of JSON.parse(fs.readFileSync(manifest, 'utf8')).filter(({ id }) => !ids.length || ids.includes(id))) {
    try {
      layOut(path.resolve(root), bug, rest.includes('--check'));
      console.log(`${bug.id}: ok`);
    } catch (error) {
      console.log(`${bug.id}: ${error.message}`);
      process.exitCode = 1;
    }
  }
}

if (require.main !== module) module.exports = { layOut, layOutFixed, layOutInnocent, layOutRegression, packagesOf, prefetch, releaseOf, takeFrom };
else if (process.argv.length >= 4) main(process.argv.slice(2));
else {
  console.error('usage: unpack.js MANIFEST DIR [--check] [ID...]');
  process.exitCode = 2;
}
