// Checks `mbfl-cli suite` on the options and features of real test runners.
// Usage: node main.js PATH_TO_MBFL_CLI [NODE_MODULES], where the second names other versions than the example's.
'use strict';
const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const { tmpdir } = require('node:os');
const { delimiter, dirname, join, resolve } = require('node:path');
const { describe, it } = require('node:test');

const cli = resolve(process.argv[2]);
const modules = resolve(process.argv[3] ?? join(__dirname, '../../example/project/node_modules'));

/** Line 2 has the fault. */
const SOURCE = 'exports.isAdult = function (age) {\n  return age > 18;\n};\n';
/** `check` fails until the fault is mended. `mark` leaves a word for the test here to read. */
const PRELUDE = `const assert = require('assert');
const { isAdult } = require('./age.js');
const check = () => assert.deepStrictEqual([17, 18, 19].map((age) => isAdult(age)), [false, true, true]);
const mark = (word) => require('fs').appendFileSync(process.env.MARKS, word + '\\n');
`;
const NODE = `${PRELUDE}const { before, describe, it } = require('node:test');\n`;
const VITEST = `import { createRequire } from 'node:module';
import { it } from 'vitest';
const require = createRequire(import.meta.url);
${PRELUDE}`;
const SIX_IN_ORDER = "for (const word of 'abcdef') it(word, () => mark(word));\nit('fails', check);";
const ONE_RUN = ['--technique', 'ochiai'];

/**
 * Runs mbfl on a scratch project, which must get a ranking.
 * @param {string} command @param {Record<string, string>} files
 * @param {string[]} [options] mbfl's @param {Record<string, string>} [variables]
 * @returns {{failing: string[], isRepaired: boolean, report: any, marks: string[]}}
 */
function localize(command, files, options = [], variables = {}) {
  const folder = fs.mkdtempSync(join(tmpdir(), 'mbfl-runners-'));
  try {
    const project = join(folder, 'project');
    for (const [name, text] of Object.entries({ 'package.json': '{}', 'age.js': SOURCE, ...files })) {
      fs.mkdirSync(dirname(join(project, name)), { recursive: true });
      fs.writeFileSync(join(project, name), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
    }
    fs.symlinkSync(modules, join(project, 'node_modules'));
    const MARKS = join(folder, 'marks');
    fs.writeFileSync(MARKS, '');
    const env = { ...process.env, PATH: join(project, 'bin') + delimiter + process.env.PATH, MARKS, ...variables };
    const args = ['suite', '--format', 'json', '--jobs', '1', '--time-limit', '120', ...options, '--', ...command.split(' ')];
    const { stdout, stderr } = spawnSync(cli, args, { cwd: project, env, encoding: 'utf8' });
    assert(stdout, stderr);
    const report = JSON.parse(stdout);
    assert.deepEqual(report.flakyTests, []);
    assert.deepEqual(report.notes.filter((note) => !note.startsWith('the tests ran once')), []);
    return {
      failing: report.groups.flatMap((group) => group.tests.map(({ name }) => name)).sort(),
      isRepaired: report.confidence === 'repair' && report.groups[0].ranking[0].line === 2,
      report,
      marks: fs.readFileSync(MARKS, 'utf8').split('\n').slice(0, -1),
    };
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

/** Only a replay runs a test twice in one process. @param {string[]} marks each a name and a process id @param {string} name */
function assertReplayed(marks, name) {
  const own = marks.filter((mark) => mark.startsWith(`${name} `));
  assert(new Set(own).size < own.length, `no replay of "${name}" got to its end`);
}

/** @param {string} option */
const nodeLacks = (option) => spawnSync(process.execPath, [option, '--version']).status !== 0;

describe('node --test', () => {
  it('runs the tests that a name pattern picks, and no others', () => {
    const { failing } = localize('node --test --test-name-pattern=picked age.test.js', {
      'age.test.js': `${NODE}
        it('picked', check);
        it('other', check);
        describe('blocked', () => { before(check); it('picked', () => {}); it('other', () => {}); });`,
    }, ONE_RUN);
    assert.deepEqual(failing, ['blocked > picked', 'picked']);
  });

  it('applies --test-timeout to a test that holds the process open', () => {
    const { report } = localize('node --test --test-timeout 300 age.test.js', {
      'age.test.js': `${NODE}it('waits', (t, done) => { setInterval(() => isAdult(18) && done(), 10); isAdult(18); });`,
    }, ONE_RUN);
    assert.match(report.groups[0].tests[0].message, /timed out/);
  });

  it('replays concurrent subtests, full names and snapshots', () => {
    const { isRepaired, marks } = localize('node --test age.test.js', {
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

  it('does not shuffle', { skip: nodeLacks('--test-randomize') }, () => {
    const { marks } = localize('node --test --test-randomize --test-random-seed=1 age.test.js', { 'age.test.js': NODE + SIX_IN_ORDER }, ONE_RUN);
    assert.equal(marks.join(''), 'abcdef');
  });

  it('overrides options in NODE_OPTIONS too', { skip: !process.allowedNodeEnvironmentFlags.has('--test-isolation') }, () => {
    const files = { 'age.test.js': `${NODE}it('fails', check);` };
    assert.deepEqual(localize('node --test age.test.js', files, ONE_RUN, { NODE_OPTIONS: '--test-isolation=none' }).failing, ['fails']);
  });
});

describe('Mocha', () => {
  it('runs and replays tests that a hook defines', () => {
    const { failing, isRepaired, marks } = localize('mocha age.test.js', {
      'age.test.js': `${PRELUDE}
        before(() => { describe('late', () => { it('fails', () => { mark('late ' + process.pid); check(); }); }); });
        it('is there from the start', () => {});`,
    });
    assert.deepEqual([failing, isRepaired], [['late fails'], true]);
    assertReplayed(marks, 'late');
  });

  it('lets an afterEach hook fail its test in a replay', () => {
    const { isRepaired, marks } = localize('mocha age.test.js', {
      'age.test.js': `${PRELUDE}
        it('passes', () => assert(isAdult(30)));
        describe('checked afterwards', () => {
          afterEach(function () {
            try { check(); mark('mended ' + process.pid); } catch (error) { this.test.error(error); }
          });
          it('fails', () => {});
        });`,
    });
    assert(isRepaired);
    assertReplayed(marks, 'mended');
  });
});

describe('Jest', () => {
  it('neither shuffles, retries nor calls Watchman', () => {
    const { failing, marks } = localize('jest', {
      'jest.config.js': 'module.exports = { randomize: true };',
      'bin/watchman': '#!/bin/sh\necho watchman >>"$MARKS"\nexit 1\n',
      'age.test.js': `${PRELUDE}beforeAll(() => { jest.retryTimes(2); });\n${SIX_IN_ORDER}`,
    }, ONE_RUN);
    assert.deepEqual([failing, marks.join('')], [['fails'], 'abcdef']);
  });

  it('tells apart projects that share a file and have no name', () => {
    const { failing, isRepaired } = localize('jest', {
      'jest.config.js': 'module.exports = { projects: [18, 19].map((AGE) => ({ globals: { AGE }, transform: {} })) };',
      'age.test.js': `${PRELUDE}it('is adult', () => assert(isAdult(AGE) && !isAdult(17)));`,
    });
    assert.deepEqual([failing, isRepaired], [['is adult'], true]);
  });
});

describe('Vitest', () => {
  it('neither shuffles files nor checks types', () => {
    const config = { sequence: { shuffle: { files: true }, seed: 3 }, typecheck: { enabled: true, checker: 'bin/checker' } };
    // Vitest starts with the largest file.
    const testFile = (word, lines) => [`${word}.test.mjs`, `${VITEST}it('fails', () => { mark('${word}'); check(); });${'\n'.repeat(lines)}`];
    const { marks } = localize('vitest', {
      'vitest.config.mjs': `export default { test: ${JSON.stringify(config)} };`,
      'bin/checker': '#!/bin/sh\necho checker >>"$MARKS"\n',
      'tsconfig.json': '{}',
      'age.test-d.ts': '',
      ...Object.fromEntries([testFile('a', 3), testFile('b', 2), testFile('c', 1)]),
    }, ONE_RUN);
    assert.equal(marks.join(''), 'abc');
  });

  // The example's version is replayed in runners_test.cpp.
  it('replays a test', { skip: process.argv[3] === undefined }, () => {
    const { isRepaired, marks } = localize('vitest', {
      'age.test.mjs': `${VITEST}
        it('passes', () => assert(isAdult(30)));
        it('fails', () => { mark('test ' + process.pid); check(); });`,
    });
    assert(isRepaired);
    assertReplayed(marks, 'test');
  });
});
