// Output that cannot be written, and destinations that must not be.
'use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const { CASE, EXPORT, FAULTY, GRAMMAR, NODE_TEST, projectWith } = require('./samples.js');
const { assertEnds } = require('./scratch.js');

const LOCALIZE = ['localize', 'price.js'];
const TO_FULL_DISK = { shell: 'exec "$@" > /dev/full' };
const SMALL_FILES_ONLY = { shell: 'ulimit -f 1; exec "$@"' };
const NO_SPACE = /cannot write: No space left on device/;
const REFUSAL = /will not write over/;

const PRINTING = [
  LOCALIZE, ['run', 'price.js'], ['reduce', 'price.js'], ['mutants', 'price.js'], ['fuzz', 'price.js', '--grammar', 'numbers.json'], ['manual', 'man'],
];

const importing = (name) => `require('./${name}');\n${FAULTY}${EXPORT}`;
const PRECIOUS = [
  ['the program', 'price.js', {}],
  ['the input', 'price.input.json', {}],
  ['a link to the program', 'report.txt', { 'report.txt': { linkTo: 'price.js' } }],
  ['a link to other code', 'report.txt', { 'other.js': 'run();\n', 'report.txt': { linkTo: 'other.js' } }],
  ['imported JSON', 'rates.json', { 'price.js': importing('rates.json'), 'rates.json': '{}\n' }],
  ['an imported file without an extension', 'rates', { 'price.js': importing('rates'), rates: 'exports.low = 1;\n' }],
];

module.exports = (scenario) => {
  for (const words of PRINTING) {
    scenario(`${words[0]} prints to a full disk`, async (scratch) => {
      scratch.write({ ...CASE, 'numbers.json': GRAMMAR });
      assertEnds(await scratch.run(words, TO_FULL_DISK), 2, NO_SPACE);
    });
  }

  for (const option of ['--output', '--patch', '--matrix', '--emit-test']) {
    scenario(`${option} on a full disk`, async (scratch) => {
      scratch.write(CASE);
      assertEnds(await scratch.run([...LOCALIZE, option, '/dev/full']), 2, NO_SPACE);
    });
  }

  scenario('merge prints to a full disk', async (scratch) => {
    scratch.write(CASE);
    assertEnds(await scratch.run([...LOCALIZE, '--shard', '1/1', '--output', 'shard.json'], { writes: ['shard.json'] }), 0);
    assertEnds(await scratch.run(['merge', 'shard.json'], TO_FULL_DISK), 2, NO_SPACE);
  });

  scenario('a report outgrows the limit on files', async (scratch) => {
    scratch.write({ ...CASE, 'report.html': 'The last report.\n' });
    assertEnds(await scratch.run([...LOCALIZE, '--format', 'html', '--output', 'report.html'], SMALL_FILES_ONLY), 2, /cannot write/);
  });

  scenario("a suite's copy outgrows the limit on files", async (scratch) => {
    scratch.write(projectWith());
    assertEnds(await scratch.run(['suite', ...NODE_TEST], SMALL_FILES_ONLY), 2, /cannot write/);
  });

  for (const [files, words] of [[CASE, [...LOCALIZE, '--engine', 'node']], [projectWith(), ['suite', '--technique', 'ochiai', ...NODE_TEST]]]) {
    scenario(`${words[0]} prints to a closed pipe`, async (scratch) => {
      scratch.write(files);
      assertEnds(await scratch.run(words, { closesStdout: true }), 'SIGPIPE');
    });
  }

  for (const [name, destination, files] of PRECIOUS) {
    scenario(`--output names ${name}`, async (scratch) => {
      scratch.write({ ...CASE, ...files });
      assertEnds(await scratch.run([...LOCALIZE, '--output', destination]), 2, REFUSAL);
    });
  }

  scenario('--output /dev/stdout adds to a log', async (scratch) => {
    scratch.write({ ...CASE, log: 'An earlier line.\n' });
    assertEnds(await scratch.run([...LOCALIZE, '--output', '/dev/stdout'], { shell: 'exec "$@" >> log', writes: ['log'] }), 0);
    assert.match(scratch.read('log'), /^An earlier line\.\nprice\.js:3:/);
  });

  scenario('a private report stays private', async (scratch) => {
    scratch.write({ ...CASE, 'report.txt': '' });
    fs.chmodSync(scratch.path('report.txt'), 0o600);
    assertEnds(await scratch.run([...LOCALIZE, '--output', 'report.txt'], { shell: 'umask 022; exec "$@"', writes: ['report.txt'] }), 0);
    assert.strictEqual((fs.statSync(scratch.path('report.txt')).mode & 0o777).toString(8), '600');
  });
};
