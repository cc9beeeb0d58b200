// Code that runs outside the runner's own thread, or under no known runner. Usage: node processes.js PATH_TO_MBFL_CLI
'use strict';
const assert = require('node:assert/strict');
const { it } = require('node:test');
const { ONE_RUN, localize } = require('./project.js');

/** Line 2 has the fault. */
const SOURCE = `exports.isAdult = function (age) {
  return age > 18;
};
exports.first = function (list) {
  return list.at(0);
};
`;
const FIXED = ['lib.js:2', 'return age >= 18;'];
const HEADER = "const assert = require('assert'), { after, it } = require('node:test'), { once } = require('events');\n";

/** @param {any} report @param {number} wanted */
const reasonAt = (report, wanted) => report.ranking.find(({ file, line }) => file === 'lib.js' && line === wanted).reason;

it('mutates code in a child that has an environment of its own', async () => {
  const { first, fix } = await localize('node --test a.test.js', {
    'lib.js': SOURCE,
    'a.test.js': `${HEADER}it('judges', () => {
      const script = "[17, 18, 19].map(require('./lib.js').isAdult).join()";
      assert.equal(require('child_process').execFileSync(process.execPath, ['-p', script], { env: {} }), 'false,true,true\\n');
    });`,
  });
  assert.deepEqual([first, fix], FIXED);
});

it('changes nothing that a child sees', async () => {
  const { failing } = await localize('node --pending-deprecation --throw-deprecation --test a.test.js', {
    'lib.js': SOURCE,
    'a.test.js': `${HEADER}it('judges', () => assert(require('./lib.js').isAdult(18)));
      const run = (...args) => require('child_process').spawnSync(process.execPath, args, { env: { A: '1' }, encoding: 'utf8' });
      it('has its own variables', () => assert.equal(run('-p', 'Object.keys(process.env).join()').stdout, 'A\\n'));
      it('hears no warning', () => assert.equal(run('--pending-deprecation', '-e', '0').stderr, ''));`,
  }, { options: ONE_RUN });
  assert.deepEqual(failing, ['judges']);
});

it('mutates a function that is sent to a thread as text', async () => {
  const { first, fix } = await localize('node --test a.test.js', {
    'lib.js': SOURCE,
    'a.test.js': `${HEADER}it('judges', async () => {
      const script = "require('worker_threads').parentPort.postMessage([17, 18, 19].map(" + require('./lib.js').isAdult + ").join())";
      assert.deepEqual(await once(new (require('worker_threads').Worker)(script, { eval: true }), 'message'), ['false,true,true']);
    });`,
  });
  assert.deepEqual([first, fix], FIXED);
});

it('gives each test what a lasting child did for it, though that is killed', async () => {
  const { report } = await localize('node --test a.test.js', {
    'lib.js': SOURCE,
    'test/server.js': "process.on('message', ([name, value]) => process.send(require('../lib.js')[name](value)));",
    'a.test.js': `${HEADER}const child = require('child_process').fork('test/server.js');
      const ask = async (...question) => (child.send(question), (await once(child, 'message'))[0]);
      after(() => child.kill('SIGKILL'));
      it('picks', async () => assert.equal(await ask('first', [1]), 1));
      it('judges', async () => assert.equal(await ask('isAdult', 18), true));`,
  }, { options: ONE_RUN });
  assert.match(reasonAt(report, 2), /^1 of 1 failing tests and 0 of 1 passing/);
  assert.match(reasonAt(report, 5), /^none of the failing/);
});

it('keeps the NODE_OPTIONS of an environment file', async () => {
  const { failures } = await localize('node --env-file=.env --test a.test.js', {
    'lib.js': SOURCE,
    '.env': 'NODE_OPTIONS=--conditions=source',
    'package.json': JSON.stringify({ imports: { '#lib': { source: './lib.js', default: './missing.js' } } }),
    'a.test.js': `${HEADER}const { isAdult } = require('#lib'); it('judges', () => assert(isAdult(18)));`,
  }, { options: ONE_RUN });
  assert.deepEqual(failures.map(({ name }) => name), ['judges']);
});

it('takes each script of an unknown runner for a test', async () => {
  const { report, failures, first, fix, notes } = await localize('node test/run.js', {
    'lib.js': SOURCE,
    'test/run.js': `for (const name of ['a', 'b'])
      process.exitCode ||= require('child_process').spawnSync(process.execPath, ['test/' + name + '.js']).status;`,
    'test/a.js': "require('assert').equal(require('../lib.js').first([1]), 1);",
    'test/b.js': "require('assert').equal([17, 18, 19].map(require('../lib.js').isAdult).join(), 'false,true,true');",
  });
  assert.deepEqual([report.runner, report.stats.tests, first, fix], ['exit status', 2, ...FIXED]);
  assert.deepEqual(failures.map(({ name, actual }) => [name, actual]), [['test/b.js', "'false,false,true'"]]);
  assert.match(notes[0], /each script that ran as a process counts as one test/);
});

for (const [how, script] of Object.entries({
  'ends with': "require('./lib.js').first(null);",
  prints: "try { require('./lib.js').first(null); } catch (error) { console.log(error.stack); process.exitCode = 1; }",
})) {
  it(`reads the error that a plain script ${how}`, async () => {
    const { report, failures } = await localize('node test.js', { 'lib.js': SOURCE, 'test.js': script }, { options: ONE_RUN });
    assert.match(failures[0].message, /Cannot read properties of null/);
    assert.match(reasonAt(report, 5), /throws or hangs here/);
  });
}
