// What the search promises on real runners. Usage: node search.js PATH_TO_MBFL_CLI
'use strict';
const assert = require('node:assert/strict');
const { it } = require('node:test');
const { MARK, localize, runSuite } = require('./project.js');

const HEAD = `const assert = require('node:assert'), lib = require('./lib.js');\n${MARK}\n`;
const LIMIT = 'exports.limit = (n) => {\n  if (n > 3) return 0;\n  return n;\n};\n';
const LIMIT_TESTS = "for (const n of [2, 3, 4]) it('limits ' + n, () => assert.equal(lib.limit(n), n < 3 ? n : 0));\n";

it('tries all tiers in one process, and says what it does', async () => {
  const { stderr, marks } = await runSuite('mocha a.js', {
    'lib.js': LIMIT,
    'a.js': `${HEAD}it('fails', () => { mark(process.pid); assert.deepEqual(lib.limit(2), { out: 'of reach' }); });`,
  }, { options: ['--verbose'] });
  // The first run, the two that check the test, the screen, and the classic mutants' rows.
  assert(new Set(marks).size <= 5, [...new Set(marks)].join());
  assert(marks.length > 50);
  assert.match(stderr, /^ +\d+\.\d\d s {2}screening mutants: ended after \d{3,} mutants .* since no other is likely to rank first$/m);
});

it('guesses a guard from the error that a test expects', async () => {
  const { fix } = await localize('mocha a.js', {
    'lib.js': 'exports.stars = (count) => {\n  let text = "";\n  for (let i = 0; i < count; i++) text += "*";\n  return text;\n};\n',
    'a.js': `${HEAD}for (const n of [0, 1, 2]) it('draws ' + n, () => assert.equal(lib.stars(n).length, n));
      it('refuses', () => assert.throws(() => lib.stars(-1), { name: 'RangeError', message: 'too few' }));`,
  });
  assert.match(fix, /^if \(count < 0\) throw new RangeError\('too few'\);/);
});

it('runs a slow test once if it reaches no suspect code', async () => {
  const { marks, fix } = await localize('mocha a.js b.js', {
    'lib.js': LIMIT,
    'a.js': HEAD + LIMIT_TESTS,
    'b.js': `${HEAD}it('waits', (done) => { mark('waits'); setTimeout(done, 600); });`,
  });
  assert.deepEqual([marks, fix], [['waits'], 'if (n >= 3) return 0;']);
});

const ENDLESS = { 'lib.js': LIMIT, 'a.js': HEAD + LIMIT_TESTS, 'b.js': "it('waits', () => new Promise((done) => setTimeout(done, 1e6)));" };

it('ranks by a failure that it has seen, though the suite never ends', async () => {
  const { report, notes } = await localize('mocha --timeout 0 a.js b.js', ENDLESS, { timeLimit: 4 });
  assert.deepEqual([report.ranking[0].line, report.ranking[0].fix], [2, undefined]);
  assert.match(notes.join(), /the time limit ended the first run after 3 tests/);
});

it('searches the file of the first failure while the others run, and calls no fix checked', async (t) => {
  const { report, notes } = await localize('mocha --timeout 0 a.js b.js', ENDLESS, { timeLimit: 16, jobs: 2 });
  if (/there is no sandbox/.test(notes.join())) return t.skip('it needs a sandbox');
  assert.deepEqual([report.ranking[0].line, report.ranking[0].fix, report.ranking[0].partialFix.after.trim()], [2, undefined, 'if (n >= 3) return 0;']);
  assert.match(notes.join(), /mutants were tried only on the tests of a\.js/);
});

it('finds two edits where one test shows two faults', async () => {
  const { report } = await localize('mocha a.js', {
    'lib.js': 'exports.low = (n) => {\n  return n < 3;\n};\nexports.sum = (a, b) => {\n  return a - b;\n};\n',
    'a.js': `${HEAD}it('does both', () => {
        assert.equal(lib.low(3), true);
        assert.equal(lib.sum(7, 5), 12);
      });
      it('compares', () => assert.deepEqual([2, 4].map(lib.low), [true, false]));`,
  });
  assert.deepEqual(report.ranking.slice(0, 2).map(({ line, fix }) => [line, Boolean(fix)]), [[2, true], [5, true]]);
  assert.match(report.ranking[0].fix.after, /n <= 3;[^]*a \+ b;/);
});

it('finds a flaky test of a large suite when a mutant meets it', async () => {
  const { report, fix } = await localize('mocha a.js', {
    'lib.js': LIMIT,
    'a.js': `${HEAD}${LIMIT_TESTS}for (let n = 0; n < 70; n++) it('keeps ' + n, () => assert.equal(lib.limit(-n), -n));
      let tosses = 0;
      it('tosses', () => assert(lib.limit(1) && ++tosses % 2));`,
  });
  assert.deepEqual([report.flakyTests, fix], [['tosses'], 'if (n >= 3) return 0;']);
});

it('compiles mutants in where code cannot be made from text', async () => {
  const { fix } = await localize('mocha --disallow-code-generation-from-strings a.js', { 'lib.js': LIMIT, 'a.js': HEAD + LIMIT_TESTS });
  assert.equal(fix, 'if (n >= 3) return 0;');
});

it('goes on in one process if the test gets over what a mutant has left', async () => {
  const { marks } = await localize('mocha a.js', {
    'lib.js': 'const parts = [];\nexports.add = (part) => {\n  parts.push(part);\n};\nexports.flush = () => {\n  const text = parts.join();\n  parts.length = 0;\n  return text;\n};\n',
    'a.js': `${HEAD}it('fails', () => {
      mark(process.pid);
      for (const part of [10, 20]) lib.add(part);
      assert.deepEqual(lib.flush(), { out: 'of reach' });
    });`,
  });
  const perProcess = [...new Set(marks)].map((id) => marks.filter((mark) => mark === id).length);
  // Cold runs have it once, and the first runs only repeat it a few times.
  assert(perProcess.filter((count) => count > 1).length <= 4, perProcess.join());
});

it('spends no more on a replay that nothing can end than on another', async () => {
  const { stdout, stderr } = await runSuite('mocha a.js', {
    'lib.js': 'exports.later = (n, done) => {\n  const result = n - 1;\n  setImmediate(done, result);\n};\n',
    'a.js': `${HEAD}it('follows', (done) => lib.later(8, (result) => done(assert.equal(result, 9))));`,
  }, { options: ['--verbose', '--format', 'json'] });
  const { runs, timeouts } = JSON.parse(stdout).stats;
  const work = Number(/(\d+) units of work/.exec(stderr)[1]);
  assert(timeouts >= 3 && work < runs + 10 * timeouts, `${work} units for ${runs} runs, ${timeouts} without an end`);
});

it('waits for an unreferenced timer that only a repaired test comes to', async () => {
  const { fix } = await localize('mocha a.js', {
    'lib.js': 'exports.next = (n) => {\n  return n - 1;\n};\n',
    'a.js': `${HEAD}it('follows', (done) => {
      assert.equal(lib.next(8), 9);
      setTimeout(done, 5).unref();
    });`,
  });
  assert.equal(fix, 'return n + 1;');
});

it('tells mutants that change nothing in a test that never ends', async () => {
  const { report } = await localize('tape a.js', {
    'lib.js': 'exports.next = (n) => {\n  return n + 1;\n};\n',
    'a.js': "require('tape')('follows', (t) => { t.plan(2); t.ok(require('./lib.js').next(8) !== null); });",
  });
  assert(report.stats.runs > 10 && report.stats.timeouts === 0, JSON.stringify(report.stats));
});
