// What is particular to node --test. Usage: node node.js PATH_TO_MBFL_CLI
'use strict';
const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const { it } = require('node:test');
const { ONE_RUN, assertReplayed } = require('../project.js');
const { PRELUDE, SIX_IN_ORDER, localize } = require('./common.js');

const NODE = `${PRELUDE}const { before, describe, it } = require('node:test');\n`;

/** @param {string} option */
const nodeLacks = (option) => spawnSync(process.execPath, [option, '--version']).status !== 0;

it('runs the tests that a name pattern picks, and no others', async () => {
  const { failing } = await localize('node --test --test-name-pattern=picked age.test.js', {
    'age.test.js': `${NODE}
      it('picked', check);
      it('other', check);
      describe('blocked', () => { before(check); it('picked', () => {}); it('other', () => {}); });`,
  }, ONE_RUN);
  assert.deepEqual(failing, ['blocked > picked', 'picked']);
});

it('applies --test-timeout to a test that holds the process open', async () => {
  const { report } = await localize('node --test --test-timeout 300 age.test.js', {
    'age.test.js': `${NODE}it('waits', (t, done) => { setInterval(() => isAdult(18) && done(), 10); isAdult(18); });`,
  }, ONE_RUN);
  assert.match(report.groups[0].tests[0].message, /timed out/);
});

it('replays concurrent subtests, full names and snapshots', async () => {
  const { isRepaired, marks } = await localize('node --test age.test.js', {
    'age.test.js.snapshot': 'exports[`snapshot 1`] = `\ntrue\n`;\n',
    'age.test.js': `${NODE}
      it('fails', check);
      it('concurrent', { concurrency: true }, async (t) => {
        let release;
        const gate = new Promise((resolve) => (release = resolve));
        await Promise.all([t.test('waits', () => gate), t.test('releases', () => { release(); mark('concurrent ' + process.pid); })]);
      });
      it('name', (t) => { assert.equal(t.fullName ?? 'name', 'name'); mark('name ' + process.pid); });
      it('snapshot', (t) => { t.assert?.snapshot?.(true); mark('snapshot ' + process.pid); });`,
  });
  assert(isRepaired);
  for (const name of ['concurrent', 'name', 'snapshot']) assertReplayed(marks, name);
});

it('does not shuffle', { skip: nodeLacks('--test-randomize') }, async () => {
  const { marks } = await localize('node --test --test-randomize --test-random-seed=1 age.test.js', { 'age.test.js': NODE + SIX_IN_ORDER }, ONE_RUN);
  assert.equal(marks.join(''), 'abcdef');
});

it('overrides options in NODE_OPTIONS too', { skip: !process.allowedNodeEnvironmentFlags.has('--test-isolation') }, async () => {
  const files = { 'age.test.js': `${NODE}it('fails', check);` };
  assert.deepEqual((await localize('node --test age.test.js', files, ONE_RUN, { NODE_OPTIONS: '--test-isolation=none' })).failing, ['fails']);
});

it('takes a test file that is run alone', async () => {
  const { report, isRepaired } = await localize('node age.test.js', { 'age.test.js': `${NODE}it('fails', check); it('passes', () => assert(isAdult(30)));` });
  assert.deepEqual([report.runner, report.stats.tests, isRepaired], ['node --test', 2, true]);
});
