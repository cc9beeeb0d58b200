// What is particular to tap. Usage: node tap.js PATH_TO_MBFL_CLI
'use strict';
const assert = require('node:assert/strict');
const { it } = require('node:test');
const { MARK, ONE_RUN, localize } = require('../project.js');

/** Line 2 has the fault. */
const SOURCE = `exports.isAdult = function (age) {
  return age > 18;
};
exports.double = function (number) {
  return 2 * number;
};
`;
const HEADER = `const tap = require('tap'), { double, isAdult } = require('../lib.js'); ${MARK}\n`;

/** Runs the file alone, as the command is slow to start. @param {string} tests */
const localizeFile = (tests) => localize('node test/a.js', { 'lib.js': SOURCE, 'test/a.js': HEADER + tests }, { options: ONE_RUN });

it('fails a test alone, however it goes wrong', async () => {
  const { report, failing, marks } = await localizeFile(`
    tap.test('throws', (t) => { t.teardown(() => mark('torn down')); isAdult(1).a.b; });
    tap.test('throws later', () => { setImmediate(() => isAdult(1).a.b); });
    tap.test('never ends', (t) => { t.pass(); });
    tap.test('asserts too little', (t) => { t.plan(2); t.pass(); t.end(); });
    tap.test('asserts too much', (t) => { t.plan(1); setImmediate(() => { t.pass(); t.pass(); }); });
    tap.test('in a subtest', async (t) => { await t.test('inner', async (st) => st.ok(isAdult(18))); });
    tap.test('on the root', async () => { await null; tap.ok(isAdult(18)); });
    tap.todo('to do', async (t) => t.fail());
    tap.test('passes', async (t) => t.pass());`);
  assert.deepEqual(failing, ['asserts too little', 'asserts too much', 'in a subtest', 'never ends', 'on the root', 'throws', 'throws later']);
  assert.deepEqual([report.runner, report.stats.tests, marks], ['tap', 8, ['torn down']]);
});

it("counts the root's assertions as one test, even while another waits", async () => {
  const { report, failures, first } = await localizeFile(`
    for (var number = 0; number < 2; number++) tap.test('at once', (t) => { t.ok(double(number) < 4); t.end(); });
    tap.test('waits', async (t) => { await new Promise(setImmediate); t.pass(); });
    tap.equal(isAdult(18), true);
    tap.equal(isAdult(19), true);`);
  assert.deepEqual(failures.map(({ name, actual, expected }) => [name, actual, expected]), [['test/a.js', 'false', 'true']]);
  assert.deepEqual([report.stats.tests, first], [4, 'lib.js:2']);
});

it('runs TypeScript tests through the command, without bailing', async () => {
  const { report, failures } = await localize('tap --bail --jobs=4 test/a.ts', {
    'lib.js': SOURCE,
    'test/a.ts': `import tap from 'tap';
      const { isAdult } = require('../lib.js');
      for (const age of [18, 19] as number[]) tap.test('age ' + age, async (t) => t.ok(isAdult(age)));`,
  }, { options: ONE_RUN });
  assert.deepEqual([failures.map(({ file, name }) => [file, name]), report.stats.tests], [[['test/a.ts', 'age 18']], 2]);
});
