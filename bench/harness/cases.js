// Finds the benchmark's cases on disk.
'use strict';
const fs = require('node:fs');
const path = require('node:path');

/**
 * @typedef {object} Case
 * @property {string} set
 * @property {string} name
 * @property {string} folder
 * @property {boolean} heldOut whether the case may be reported only as part of an aggregate
 * @property {number[]} [fault] the faulty lines, unless the program is correct
 * @property {string} kind
 * @property {string} [symptom]
 */

const FOLDERS = {
  example: path.join(__dirname, '../../example'),
  corpus: path.join(__dirname, '../cases/corpus'),
  development: path.join(__dirname, '../cases/development'),
  validation: path.join(__dirname, '../cases/validation'),
};
const SETS = Object.keys(FOLDERS);

/** An aggregate over fewer held-out cases than this would give them away. */
const FEWEST_HELD_OUT = 4;

/** @param {Pick<Case, 'folder' | 'name'>} one @param {string} suffix */
const fileOf = ({ folder, name }, suffix) => path.join(folder, name + suffix);

/** @param {string} set @param {string} [folder] @param {string} [suffix] of the file that each case has @returns {Case[]} */
function readSet(set, folder = FOLDERS[set], suffix = '.fault.json') {
  const names = fs.readdirSync(folder).filter((file) => file.endsWith(suffix)).map((file) => path.basename(file, suffix));
  return names.sort().map((name) => {
    const file = fileOf({ folder, name }, '.fault.json');
    const { fault, kind, symptom } = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : {};
    return { set, name, folder, heldOut: set === 'validation', fault, kind, symptom };
  });
}

/**
 * The cases that both a section and the command line ask for.
 * @param {import('./options').Options} options
 * @param {string[]} [wantedSets]
 * @param {(one: Case) => boolean} [wanted]
 * @returns {Case[]}
 */
function selectCases({ sets = SETS, only, sample }, wantedSets = SETS, wanted = () => true) {
  return wantedSets.filter((set) => sets.includes(set)).flatMap((set) => {
    const cases = readSet(set)
      .filter((one) => wanted(one) && (!only || (only.includes(one.name) && !one.heldOut)))
      .filter((_, index) => index % sample === 0);
    return cases.filter((one) => !one.heldOut || cases.length >= FEWEST_HELD_OUT);
  });
}

/**
 * The cases in a subfolder of example/ that the command line asks for. `--set example` includes them.
 * @param {import('./options').Options} options
 * @param {string} subfolder
 * @param {string} [suffix] of the file that each case has
 * @returns {Case[]}
 */
function selectExamples({ sets = SETS, only, sample }, subfolder, suffix) {
  if (!sets.includes('example')) return [];
  return readSet(subfolder, path.join(FOLDERS.example, subfolder), suffix)
    .filter((one) => !only || only.includes(one.name))
    .filter((_, index) => index % sample === 0);
}

/**
 * Groups cases by one of their fields, leaving out those that lack it.
 * @template One
 * @param {One[]} cases
 * @param {keyof One} field
 * @returns {[string, One[]][]}
 */
function groupBy(cases, field) {
  const values = new Set(cases.map((one) => one[field]).filter(Boolean));
  return [...values].map((value) => [value, cases.filter((one) => one[field] === value)]);
}

module.exports = { FEWEST_HELD_OUT, SETS, fileOf, groupBy, selectCases, selectExamples };
