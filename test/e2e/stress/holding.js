// Ways to hold mbfl in one phase of its work, so that a scenario need not guess when that is.
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const { busySeconds, outerId, until } = require('./processes.js');
const { CASE, NODE_TEST, projectWith } = require('./samples.js');

const NO_HURRY = ['--time-limit', '600'];

/** Where the processes that hold mbfl up leave word. */
function mailboxOf(scratch) {
  const folder = path.join(scratch.root, 'mailbox');
  fs.mkdirSync(folder, { recursive: true });
  return folder;
}

/** Returns the words for mbfl, and `held`, which gives the id of the process that holds it up once there is one. */
function holding(scratch, words) {
  const file = path.join(mailboxOf(scratch), 'held');
  return { words, held: () => until('a process holds mbfl up', () => fs.existsSync(file) && outerId(scratch.root, Number(fs.readFileSync(file, 'utf8')))) };
}

/** Code that stops its process for good, the `count`th time that any process gets there. */
const stopAt = (scratch, count) => `{
  const fs = require('node:fs');
  const root = ${JSON.stringify(mailboxOf(scratch))};
  fs.appendFileSync(root + '/count', '.');
  if (fs.statSync(root + '/count').size >= ${count} && !fs.existsSync(root + '/released')) {
    fs.writeFileSync(root + '/held', String(process.pid));
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  }
}`;

/** Lets later processes pass. */
const release = (scratch) => fs.writeFileSync(path.join(mailboxOf(scratch), 'released'), '');

function inOracleCommand(scratch, question) {
  const oracle = `const price = new Function(require('node:fs').readFileSync('price.oracle.js', 'utf8') + 'return price;')();
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  ${stopAt(scratch, question)}
  console.log(JSON.stringify(price(...JSON.parse(line))));
});`;
  scratch.write({ ...CASE, 'oracle.js': oracle });
  return holding(scratch, ['localize', 'price.js', '--oracle-cmd', 'node oracle.js', '--jobs', '1', ...NO_HURRY]);
}

/** The first run measures coverage, the next ones check the tests, and the rest try mutants. */
function inTestRun(scratch, run, { command = 'suite', before = '' } = {}) {
  scratch.write(projectWith(before + stopAt(scratch, run)));
  return holding(scratch, [command, '--jobs', '1', '--allow-write', mailboxOf(scratch), ...NO_HURRY, ...NODE_TEST]);
}

/** Puts a program that never answers first on PATH. */
function inTool(scratch, tool, words) {
  scratch.write({ ...CASE, [`bin/${tool}`]: '#!/bin/sh\necho $$ > "$(dirname "$0")/../../mailbox/held"\nexec sleep 600\n' });
  fs.chmodSync(scratch.path(`bin/${tool}`), 0o755);
  scratch.environment.PATH = scratch.path('bin') + path.delimiter + scratch.environment.PATH;
  return holding(scratch, words);
}

/** `held` waits until mbfl has worked for a while. The task must take many times longer, or a fast machine ends it first. */
function working(scratch, words) {
  const work = () => scratch.processes().reduce((sum, { pid }) => sum + busySeconds(pid), 0);
  return { words: [...words, ...NO_HURRY], held: () => until('the work is under way', () => work() > 0.4) };
}

const repeated = (count, textOf) => Array.from({ length: count }, (_, k) => textOf(k)).join('');

/** Every run is slow, and no edit is a repair. */
function inLongSearch(scratch, ...words) {
  const loops = repeated(200, (k) => `  for (i = 0; i < 2000; i++) sum = (sum * 3 + i + ${k}) % 1009;\n`);
  const program = `function f(n) {\n  var i, sum = n;\n${loops}  return sum;\n}\n`;
  scratch.write({ 'f.js': program, 'f.oracle.js': 'function f(n) { return { n: [n] }; }', 'f.input.json': '[1]' });
  return working(scratch, ['localize', 'f.js', ...words]);
}

/** Many quick functions, since slow runs leave too few calls to infer from. */
function inLongInference(scratch) {
  const calls = repeated(100, (k) => `  n = step${k}(n);\n`);
  const steps = repeated(100, (k) => `function step${k}(sum) {\n  for (var i = 0; i < 200; i++) sum = (sum * 3 + i + ${k}) % 1009;\n  return sum;\n}\n`);
  scratch.write({ 'f.js': `function f(n) {\n${calls}  return n;\n}\n${steps}`, 'f.input.json': '[1]' });
  return working(scratch, ['infer', 'f.js']);
}

module.exports = { inLongInference, inLongSearch, inOracleCommand, inTestRun, inTool, release };
