// What is particular to AVA. Usage: node ava.js PATH_TO_MBFL_CLI
'use strict';
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { symlinkSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { describe, it } = require('node:test');
const { header } = require('../dialects/ava.js');
const { MARK, ONE_RUN, assertReplayed, localize, modules } = require('../project.js');

const version = parseInt(require(join(modules, 'ava/package.json')).version);
/** Line 2 has the fault. */
const SOURCE = 'exports.isAdult = function (age) {\n  return age > 18;\n};\n';
const HEADER = `${header} ${MARK} const { isAdult } = require('./age.js');\n`;

/** @param {object} settings @param {Record<string, string>} files */
const project = (settings, files) => ({ 'package.json': JSON.stringify({ ava: settings }), 'age.js': SOURCE, ...files });

/** Stores the snapshots of the fixed source. @param {string} folder */
function takeSnapshots(folder) {
  symlinkSync(modules, join(folder, 'node_modules'));
  const source = join(folder, 'age.js');
  writeFileSync(source, SOURCE.replace('>', '>='));
  const env = { ...process.env, MARKS: '/dev/null', AVA_FORCE_CI: 'not-ci' };
  execFileSync('node_modules/.bin/ava', ['--update-snapshots'], { cwd: folder, env });
  writeFileSync(source, SOURCE);
}

describe('ava', () => {
  it('runs the chosen tests one at a time, and knows each way in which they fail', async () => {
    const { failures, marks, notes } = await localize('ava --watch --match !other', project({ failFast: true, timeout: '300ms' }, {
      'a.test.mjs': `${HEADER}
        test('changed value', (t) => { const list = [isAdult(18)]; t.teardown(() => list.pop()); t.deepEqual(list, [true]); });
        test('slow', async (t) => { t.timeout(9000); await new Promise((done) => setTimeout(done, 400)); mark('slow'); t.pass(); });
        test('quick', (t) => { mark('quick'); t.pass(); });
        test('other', () => mark('other'));
        test('plan', (t) => { t.plan(2); t.pass(); });
        test('uncaught', () => new Promise(() => setTimeout(() => { throw new Error('late'); })));
        test('stray rejection', (t) => { Promise.reject(new Error('stray')); t.pass(); });
        test('endless', () => new Promise(() => setInterval(() => {}, 1000)));
        test.failing('known', (t) => t.fail());`,
      'b.test.mjs': `${HEADER} test.before(() => { throw new Error('no set-up'); }); test('blocked', () => mark('blocked'));`,
      'c.test.mjs': "throw new Error('broken');",
    }), { options: ONE_RUN });
    assert.deepEqual(Object.fromEntries(failures.map(({ name, actual, message }) => [name, actual || message])), {
      'changed value': '[ false ]',
      plan: 'Planned for 2 assertions, but got 1.',
      uncaught: 'late',
      'stray rejection': 'stray',
      endless: 'Timed out while running the test',
      blocked: 'no set-up',
    });
    assert.deepEqual(marks, ['slow', 'quick']);
    assert.match(notes.join('\n'), /c\.test\.mjs: .*broken/);
  });

  it('replays a macro with its hooks, context, teardowns and snapshots', async () => {
    const { first, fix, notes, marks, failing } = await localize('ava --update-snapshots', project({ cache: false }, {
      'a.test.mjs': `${HEADER}
        let open = 0;
        test.before((t) => { t.context.age = 16; });
        test.beforeEach((t) => { t.context.age++; open++; });
        test.afterEach.always(() => { open--; });
        const judges = test.macro(async (t, count) => {
          t.is(open++, 1);
          t.teardown(() => open--);
          const refusal = Promise.reject(new Error('handled late'));
          await new Promise(setImmediate);
          await t.throwsAsync(refusal);
          (await t.try((attempt) => attempt.pass())).commit();
          mark('macro ' + process.pid);
          t.snapshot(Array.from({ length: count }, (each, i) => isAdult(t.context.age + i)));
        });
        test.only('three ages', judges, 3);
        test('unfocused', (t) => t.fail());`,
    }), { prepare: takeSnapshots });
    assert.deepEqual([failing, first, fix, notes], [['three ages'], 'age.js:2', 'return age >= 18;', []]);
    assertReplayed(marks, 'macro');
  });

  it("loads TypeScript through the project's own options", async () => {
    const settings = {
      extensions: version >= 8 ? ['mts'] : { mts: 'module' },
      nodeArguments: ['--import=tsx'],
      require: ['./limit.cjs'],
      environmentVariables: { NODE_OPTIONS: '--no-warnings' },
    };
    const { failures, report } = await localize('ava', project(settings, {
      'limit.cjs': 'globalThis.limit = () => 9 + 9;',
      'a.test.mts': `${HEADER} enum Unit { Year = 1 } test('typed', (t) => t.true(isAdult(limit() * Unit.Year)));`,
    }), { options: ONE_RUN });
    assert.deepEqual(failures.map(({ name, file }) => [name, file]), [['typed', 'a.test.mts']]);
    assert.deepEqual([...new Set(report.ranking.map(({ file }) => file))], ['age.js']);
  });
});
