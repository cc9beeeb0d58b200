#!/usr/bin/env node
// Gathers real bugs from npm releases that ship their tests. It never runs mbfl. docs/benchmark.md gives the method.
//   mine.js find DIR PACKAGE...   writes each candidate to DIR/candidates, with ID.txt to read
//   mine.js accept DIR            prints a manifest of the candidates that have a label
// A label is DIR/labels/ID.json: {"hunks": [those that fix the bug], "summary": "what goes wrong"}. A feature, a change
// of wording or a refactoring gets no hunks. DIR holds other people's code: keep it out of version control.
'use strict';
const { createHash } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');
const { minePackage } = require('./mining/candidates');

/** One package in so many is held out. Its name decides, so nobody chooses. */
const HELD_OUT_ONE_IN = 4;
const SHOWN_CHARACTERS = { tests: 2500, failure: 1500 };

const isHeldOut = (name) => createHash('sha256').update(name).digest()[0] % HELD_OUT_ONE_IN === 0;
const readJson = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));

/** @param {import('./mining/candidates').Candidate} candidate */
function sheetOf({ bug, hunks, diff, testDiff, failure }) {
  const list = hunks.map(({ lines, onlyAdds }, i) => `hunk ${i + 1}: ${onlyAdds ? 'adds code beside' : 'changes'} old lines ${lines.join(', ')}`);
  const firstFailure = Math.max(0, failure.search(/not ok|●|\d+ failing|FAIL |✘|Failures:/));
  return [`# ${bug.id}: ${bug.restore}`, diff, ...list, '# The tests', testDiff.slice(0, SHOWN_CHARACTERS.tests), '# The failure',
    failure.slice(firstFailure, firstFailure + SHOWN_CHARACTERS.failure), ''].join('\n');
}

/** @param {string} root @param {string[]} names */
function find(root, names) {
  fs.mkdirSync(path.join(root, 'candidates'), { recursive: true });
  const known = fs.readdirSync(path.join(root, 'candidates')).filter((file) => file.endsWith('.json')).map((file) => readJson(path.join(root, 'candidates', file)).bug);
  for (const name of names) {
    const { candidates, setbacks } = minePackage(root, name, known.filter((bug) => bug.package === name));
    for (const candidate of candidates) {
      const { bug, hunks } = candidate;
      fs.writeFileSync(path.join(root, 'candidates', `${bug.id}.json`), JSON.stringify({ bug, hunks }));
      fs.writeFileSync(path.join(root, 'candidates', `${bug.id}.txt`), sheetOf(candidate));
    }
    console.log(JSON.stringify({ name, candidates: candidates.length, setbacks }));
  }
}

/** @param {string} root */
function accept(root) {
  const bugs = fs.readdirSync(path.join(root, 'labels')).sort().flatMap((file) => {
    const label = readJson(path.join(root, 'labels', file));
    const { bug, hunks } = readJson(path.join(root, 'candidates', file));
    const fix = label.hunks.map((number) => hunks[number - 1]);
    if (fix.length === 0) return [];
    const fault = [...new Set(fix.flatMap(({ lines }) => lines))].map((line) => ({ file: bug.restore[0], line }));
    const kind = fix.every(({ onlyAdds }) => onlyAdds) ? 'omission' : fix.some(({ onlyAdds }) => onlyAdds) ? 'mixed' : 'change';
    return { ...bug, kind, fault, summary: label.summary, heldOut: isHeldOut(bug.package) };
  });
  console.log(`[\n${bugs.map((bug) => JSON.stringify(bug)).join(',\n')}\n]`);
}

const [command, root, ...names] = process.argv.slice(2);
if (command === 'find' && names.length > 0) find(path.resolve(root), names);
else if (command === 'accept' && root) accept(root);
else {
  console.error('usage: mine.js find DIR PACKAGE... | accept DIR');
  process.exitCode = 2;
}
