// Where mbfl could explain the wrong thing. Usage: node honesty.js PATH_TO_MBFL_CLI
'use strict';
const assert = require('node:assert/strict');
const { it } = require('node:test');
const { ONE_RUN, localize, runSuite } = require('./project.js');

/** Line 2 has the fault. */
const SOURCE = 'exports.isAdult = function (age) {\n  return age > 18;\n};\n';
const FIXED = ['lib.js:2', 'return age >= 18;'];
const HEADER = "const assert = require('assert'), { it } = require('node:test'), lib = require('./lib.js');\n";
const AGES = "for (const age of [17, 18, 19]) it('age ' + age, () => assert.equal(lib.isAdult(age), age >= 18));";

it('names the code that a failing test ran and that is not ranked', async () => {
  const testOf = (component, expected) => `import { expect, it } from 'vitest'; import age from './${component}.vue'; import { isAdult } from './lib.js';
    it('judges', () => expect(isAdult(age())).toBe(${expected}));`;
  const { report } = await localize('vitest', {
    'vitest.config.mjs': "export default { plugins: [{ name: 'vue', transform: (code, id) => (id.endsWith('.vue') ? code.slice(8, -9) : null) }] };",
    'lib.js': SOURCE,
    'Young.vue': '<script>export default () => 3;</script>',
    'Old.vue': '<script>export default () => 8;</script>',
    'young.test.js': testOf('Young', false),
    'old.test.js': testOf('Old', true),
  }, { options: ONE_RUN });
  assert.deepEqual(report.unranked, [{ file: 'Old.vue', reason: 'mbfl cannot read .vue files' }]);
});

it('says so above its answer, also of a statement that it cannot parse', async () => {
  const { stdout } = await runSuite('node --test', {
    'lib.js': `${SOURCE}let a;\n[(a)] = [require('./left-out.js')];\n`,
    'left-out.js': 'exports.x = 1;',
    'a.test.js': HEADER + AGES,
  }, { options: [...ONE_RUN, '--exclude', 'left-out.js'] });
  assert.match(stdout, /^Not ranked.*left-out\.js.*\nNot ranked.*lib\.js.*on line 5.*\nThe fault may be there.*\n\nlib\.js:2/);
});

it("names code that only its path keeps out, but not the tests' own helpers", async () => {
  const others = ['.internal/a.js', 'src/spec/b.js', 'src/tests/helper.js', 'test/helper.js'];
  const { report } = await localize('node --test src/tests/a.js', {
    'lib.js': SOURCE,
    ...Object.fromEntries(others.map((name) => [name, 'exports.x = 1;'])),
    'src/tests/a.js': HEADER.replace('./', '../../') + others.map((name) => `require('../../${name}');`).join('') + AGES,
  }, { options: ONE_RUN });
  assert.deepEqual(report.unranked.map(({ file }) => file), others.slice(0, 2));
});

it('says when failures in many files may have several causes', async () => {
  const project = (testOf) => ({ 'lib.js': SOURCE, ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`${name}.test.js`, HEADER + testOf(name)])) });
  const mixed = await localize('node --test', project((name) => `it('${name}', () => assert.equal(typeof lib.isAdult(20), '${name}'));`));
  assert.deepEqual(mixed.notes, ['3 failing tests in 3 files are ranked together, but may have several causes; name yours with --test']);
  assert.deepEqual((await localize('node --test', project(() => AGES))).notes, []);
});

it('explains no failure that instrumenting has changed', async () => {
  const { failing, notes } = await localize('node --test', {
    'lib.js': SOURCE,
    'a.test.js': `${HEADER}${AGES} it('is short', () => assert.equal(String(lib.isAdult).length, 5));`,
  });
  assert.deepEqual(failing, ['age 18']);
  assert.match(notes.join(), /`is short` fails with `AssertionError: \d+` on instrumented code, but with `AssertionError: 37` on the plain/);
});

it('notices in a single run that instrumented code has lost its meter', async () => {
  const { stderr } = await runSuite('node --test', {
    'lib.js': SOURCE,
    'a.test.js': `${HEADER}it('is sent away', () => new (require('vm').Script)('(' + lib.isAdult + ')(lib.isAdult(1))').runInNewContext({ lib }));`,
  }, { options: ONE_RUN });
  assert.match(stderr, /instrumenting the sources changes the results: `is sent away` runs instrumented code where mbfl cannot follow/);
});

it('does not replay a test that starts from what earlier ones leave', async () => {
  const { first, fix } = await localize('node --test', {
    'lib.js': 'let count = 0;\nexports.add = (n) => { count += n; };\nexports.left = function () {\n  return 10 + count;\n};\n',
    'a.test.js': `${HEADER}it('fills', () => { lib.add(3); }); it('counts', () => { lib.add(1); assert.equal(lib.left(), 6); });
      it('counts on', () => { lib.add(2); assert.equal(lib.left(), 4); });`,
  });
  assert.match(`${first} ${fix}`, /^lib\.js:(4 return 10 - count;|2 .*count -= n)/);
});

it('loses only the mutant that a transformer refuses', async () => {
  // No transformer sees a mutant that is injected.
  const { report, first, fix, notes } = await localize('node --disallow-code-generation-from-strings -r ./test/transform.js --test a.test.js', {
    'lib.js': SOURCE,
    'test/transform.js': `const { prototype } = require('module'), { _compile } = prototype;
      prototype._compile = function (text, path) {
        if (/age [<] 18/.test(text) && path.endsWith('lib.js')) throw new Error('refused');
        return _compile.apply(this, arguments);
      };`,
    'a.test.js': HEADER + AGES,
  });
  assert.deepEqual([notes, report.stats.invalidMutants, first, fix], [[], 1, ...FIXED]);
});

it("leaves a mock's factory as it is, and does not rank a set-up file", async () => {
  const { report } = await localize('jest', {
    'package.json': JSON.stringify({ jest: { setupFilesAfterEnv: ['./prepare.js'] } }),
    'prepare.js': "jest.mock('./limit.js', () => ({ limit: () => 18 }));",
    'limit.js': "exports.limit = () => { throw new Error('not in tests'); };",
    'lib.js': "const { limit } = require('./limit.js');\nexports.isAdult = (age) => age > limit();\n",
    'a.test.js': "it('judges', () => expect(require('./lib.js').isAdult(18)).toBe(true));",
  }, { options: ONE_RUN });
  assert.deepEqual([[...new Set(report.ranking.map(({ file }) => file))], report.groups[0].tests[0].actual], [['lib.js'], 'false']);
});
