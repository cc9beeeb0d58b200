// Cases as Mocha projects, written into the build folder when they are first needed.
'use strict';
const { createHash } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');
const { FEWEST_HELD_OUT, fileOf } = require('../cases');
const { installRunners } = require('./packages');

/** @typedef {import('../cases').Case} Case */

/**
 * A case, with the folder of its project in `root`, its program's path from there in `source`, the number of its
 * `tests`, and the titles of the `failing` ones.
 * @typedef {Case & {root: string, source: string, tests: number, failing: string[]}} Project
 */

const FOLDER = path.join(__dirname, '../../../build/projects');
const GENERATOR = ['./candidates', './choose', './commands', './files', './judge', '../../baseline/generate', '../../baseline/sandbox'];

/** Changes with the case and with the generator. @param {Case} one */
function digestOf(one) {
  const files = [...GENERATOR.map((name) => require.resolve(name)), ...['.js', '.oracle.js', '.input.json'].map((suffix) => fileOf(one, suffix))];
  return files.reduce((hash, file) => hash.update(fs.readFileSync(file)), createHash('sha256')).digest('hex');
}

/** Loads acorn on first use, so that the other sections run without it. @param {Case} one @param {string} root @param {string} modules */
function write(one, root, modules) {
  if (!one.heldOut) console.error(`writing the project of ${one.set}/${one.name}`);
  const tests = require('./choose').chooseTests(one);
  const { files, source, failing } = require('./files').projectFiles(one.name, fs.readFileSync(fileOf(one, '.js'), 'utf8'), tests);
  fs.rmSync(root, { recursive: true, force: true });
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), text);
  }
  fs.symlinkSync(path.relative(fs.realpathSync(root), modules), path.join(root, 'node_modules'));
  return { source, tests: tests.length, failing };
}

/** @param {Case} one @param {string} modules @returns {Project} */
function projectOf(one, modules) {
  const root = path.join(FOLDER, one.heldOut ? 'held-out' : '', one.name);
  // Kept beside the project, where no tool under test looks.
  const record = `${root}.json`;
  const digest = digestOf(one);
  const read = () => JSON.parse(fs.readFileSync(record, 'utf8'));
  if (!fs.existsSync(root) || !fs.existsSync(record) || read().digest !== digest) {
    fs.writeFileSync(record, JSON.stringify({ digest, ...write(one, root, modules) }));
  }
  const { source, tests, failing } = read();
  return { ...one, root, source, tests, failing };
}

/** @param {Case[]} cases @returns {Project[]} without those that get no failing test, because their fault only hangs */
function projectsOf(cases) {
  if (cases.length === 0) return [];
  const modules = installRunners();
  const projects = cases.map((one) => projectOf(one, modules)).filter(({ failing }) => failing.length > 0);
  const heldOut = projects.filter((project) => project.heldOut).length;
  return projects.filter((project) => !project.heldOut || heldOut >= FEWEST_HELD_OUT);
}

module.exports = { projectsOf };
