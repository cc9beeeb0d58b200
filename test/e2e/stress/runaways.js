// Programs and oracles that never end, or that take all the memory that they can get.
'use strict';
const assert = require('node:assert');
const { CASE, ENGINES, NODE_TEST, projectWith } = require('./samples.js');
const { assertEnds } = require('./scratch.js');

const LOOP = 'while (true) {}';
const MEMORY_BOMB = 'for (var all = []; ;) all.push(new Array(100000).fill(n));';
const SHARED_OUTPUT = 'for (var pair = [n], i = 0; i < 60; i++) pair = [pair, pair]; return pair;';
const SLOW_PATTERN = 'return /a*a*a*a*a*a*a*a*b/.test("a".repeat(200));';

const HARMLESS = 'function f(n) {\n  return n;\n}\n';
const aboveThree = (code) => `function f(n) {\n  if (n > 3) {\n    ${code}\n  }\n  return n;\n}\n`;

const OUTPUTS = [
  ['an endless loop', LOOP, 'timeout'],
  ['endless recursion', 'return f(n) + 1;', 'throw: RangeError: Maximum call stack size exceeded'],
  ['a memory bomb', MEMORY_BOMB, 'timeout'],
  ['a sparse array', 'var list = []; list[4294967294] = 1; return list;', '[ <4294967294 empty items>, 1 ]'],
  ['a cycle', 'var ring = {}; ring.next = ring; return ring;', '<ref *1> { next: [Circular *1] }'],
];

/** No step is counted inside these, so the time limit must stop them. */
const STALLS = [['a slow regular expression', SLOW_PATTERN], ['an exponentially shared output', SHARED_OUTPUT]];
const CUT_SHORT = /Program: timeout|the time limit passed/;

function onEngine(scenario, engine) {
  const run = (scratch, command, ...words) => scratch.run([command, 'f.js', '--input', '[5]', '--engine', engine, ...words]);
  for (const [name, code, output] of OUTPUTS) {
    scenario(`${name} on ${engine}`, async (scratch) => {
      scratch.write({ 'f.js': aboveThree(code), 'f.oracle.js': HARMLESS });
      const result = await run(scratch, 'run');
      assertEnds(result, 0);
      assert.strictEqual(result.stdout.split('\n')[1], `Program: ${output}`);
    });
  }
  for (const [name, code] of STALLS) {
    scenario(`${name} on ${engine}`, async (scratch) => {
      scratch.write({ 'f.js': aboveThree(code), 'f.oracle.js': HARMLESS });
      const result = await run(scratch, 'run', '--time-limit', '0.4');
      assertEnds(result, result.stdout === '' ? 2 : 0, CUT_SHORT);
    });
  }
  scenario(`an oracle that never ends on ${engine}`, async (scratch) => {
    scratch.write({ 'f.js': HARMLESS, 'f.oracle.js': aboveThree(LOOP) });
    assertEnds(await run(scratch, 'localize'), 2, /the oracle times out on this input/);
  });
}

const COMMANDS = [
  [['reduce', '--input', '[5]'], /^\[[45]\]$/m],
  [['fuzz', '--grammar-json'], /failing +\[5\] +-> +timeout/],
  [['explore', '--input', '[1]'], /\[\d+\] +-> +timeout/],
];

const ORACLE_COMMANDS = [
  ['says nothing', 'sleep 600', /the time limit passed/, '0.2'],
  ['floods its stderr', 'yes >&2', /the time limit passed/, '0.2'],
  ['floods its stdout', 'yes', /its answer is not a line of JSON: y/, '30'],
];

module.exports = (scenario) => {
  for (const engine of ENGINES) onEngine(scenario, engine);

  for (const [[command, ...words], pattern] of COMMANDS) {
    scenario(`an endless loop under ${command}`, async (scratch) => {
      if (command === 'explore' && !scratch.hasProgram('z3')) return;
      const grammar = command === 'fuzz' ? { 'f.grammar.json': '{"<start>": ["[1]", "[5]"]}' } : {};
      scratch.write({ 'f.js': aboveThree(LOOP), 'f.oracle.js': HARMLESS, ...grammar });
      assertEnds(await scratch.run([command, 'f.js', ...words]), 0, pattern);
    });
  }

  scenario('a check that never ends', async (scratch) => {
    scratch.write({ ...CASE, 'check.js': `function check() { ${LOOP} }` });
    assertEnds(await scratch.run(['localize', 'price.js', '--check', 'check.js']), 2, /no verdict on the input: it does not finish/);
  });

  for (const [name, command, pattern, seconds] of ORACLE_COMMANDS) {
    scenario(`an oracle command that ${name}`, async (scratch) => {
      scratch.write(CASE);
      assertEnds(await scratch.run(['localize', 'price.js', '--oracle-cmd', command, '--time-limit', seconds]), 2, pattern);
    });
  }

  scenario('a test file that never loads', async (scratch) => {
    scratch.write(projectWith("Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);"));
    assertEnds(await scratch.run(['suite', '--time-limit', '0.6', ...NODE_TEST]), 2, /time limit/);
  });

  scenario('recursion through a built-in, on a small stack', async (scratch) => {
    scratch.write({ 'f.js': aboveThree('return [n].map(function () { return f(n); });'), 'f.oracle.js': HARMLESS });
    assertEnds(await scratch.run(['run', 'f.js', '[5]'], { shell: 'ulimit -s 512; exec "$@"' }), 0, /Program: throw: RangeError/);
  });
};
