// What is particular to tape. Usage: node tape.js PATH_TO_MBFL_CLI
'use strict';
const assert = require('node:assert/strict');
const { it } = require('node:test');
const { MARK, ONE_RUN, assertReplayed, localize, runSuite } = require('../project.js');

/** Line 2 has the fault. */
const SOURCE = `exports.isAdult = function (age) {
  return age > 18;
};
exports.double = function (number) {
  return 2 * number;
};
`;
const HEADER = `const test = require('tape'), { double, isAdult } = require('../lib.js'); ${MARK}\n`;

/** @param {string} tests */
const projectWith = (tests) => ({ 'lib.js': SOURCE, 'test/a.js': HEADER + tests });

it('replays a subtest alone, within its parent', async () => {
  const { report, failing, notes, fix, marks } = await localize('tape test/*.js', projectWith(`
    test('people', { timeout: 5000 }, (t) => {
      let isOpen = true;
      t.teardown(() => { isOpen = false; });
      t.plan(3);
      t.test('child', (st) => { st.equal(isAdult(17), false); st.end(); });
      t.test('grown', (st) => {
        st.test('just', function () { mark('just ' + process.pid); this.ok(isOpen); this.equal(isAdult(18), true); this.end(); });
      });
      t.equal(isAdult(40), true);
    });`));
  assert.deepEqual([failing, notes, report.stats.tests, fix], [['people > grown > just'], [], 4, 'return age >= 18;']);
  assertReplayed(marks, 'just');
});

it("counts a parent's code for its subtests, and for no other test", async () => {
  const { report, failing } = await localize('node test/index.js', {
    ...projectWith(`
      test('parent', (t) => {
        const verdict = isAdult(18);
        t.test('on the parent', (st) => { t.ok(verdict); st.end(); });
      });
      test('other', (t) => { t.equal(double(2), 4); t.end(); });`),
    'test/index.js': "require('./a.js');",
  }, { options: ONE_RUN });
  assert.deepEqual([report.runner, failing, report.groups[0].tests[0].file], ['tape', ['parent > on the parent'], 'test/a.js']);
  assert.match(report.ranking.find(({ line }) => line === 2).reason, /1 of 2 passing ones reach it/);
});

it('fails a test alone, however it goes wrong', async () => {
  const { report, failing, marks } = await localize('tape test/a.js', projectWith(`
    test('throws', (t) => { t.teardown(() => mark('torn down')); isAdult(1).a.b; });
    test('throws later', () => { setImmediate(() => isAdult(1).a.b); });
    test('rejects', async () => { await null; isAdult(1).a.b; });
    test('never ends', (t) => { t.plan(2); t.pass(); });
    test('asserts too much', (t) => { t.plan(1); t.pass(); t.pass(); });
    test('is slow', { timeout: 5 }, () => { setInterval(() => {}, 1000); });
    test('to do', { todo: true }, (t) => { t.fail(); t.end(); });
    test('passes', (t) => { t.plan(1); setImmediate(t.pass); });
    test.onFinish(() => mark('finished'));`), { options: ONE_RUN });
  assert.deepEqual(failing, ['asserts too much', 'is slow', 'never ends', 'rejects', 'throws', 'throws later']);
  assert.deepEqual([report.stats.tests, marks], [7, ['torn down', 'finished']]);
});

it('honours test.only, set-up files and ES modules', async () => {
  const { report, failures } = await localize('tape -r ./prepare.js test/a.mjs', {
    'lib.js': SOURCE,
    'prepare.js': 'globalThis.age = 18;',
    'test/a.mjs': `import test from 'tape'; import lib from '../lib.js';
      test('left out', (t) => { t.fail(); t.end(); });
      test.only('chosen', (t) => { t.ok(lib.isAdult(age)); t.end(); });`,
  }, { options: ONE_RUN });
  assert.deepEqual(failures.map(({ file, name }) => [file, name]), [['test/a.mjs', 'chosen']]);
  assert(report.ranking.every(({ file }) => file === 'lib.js'));
});

it('names a file that cannot load', async () => {
  const { stderr } = await runSuite('tape test/a.js', projectWith("throw new Error('no database');"), { options: ONE_RUN });
  assert.match(stderr, /the suite cannot load: test\/a\.js: Error: no database/);
});

it('is not the runner of a script that only loads it', async () => {
  const { report } = await localize('node test/a.js', projectWith("require('assert')(isAdult(18));"), { options: ONE_RUN });
  assert.notEqual(report.runner, 'tape');
});
