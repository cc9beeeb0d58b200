// What `suite` makes of a project's history. Usage: node regressions.js PATH_TO_MBFL_CLI
'use strict';
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const { dirname, join } = require('node:path');
const { it } = require('node:test');
const { localize, modules, runSuite } = require('./project.js');

const MOCHA = `node ${modules}/mocha/bin/mocha.js a.test.js`;
const HEAD = "const assert = require('node:assert'), lib = require('./lib.js');\n";
const IDENTITY = { GIT_AUTHOR_NAME: 'test', GIT_AUTHOR_EMAIL: 'test@example.com', GIT_COMMITTER_NAME: 'test', GIT_COMMITTER_EMAIL: 'test@example.com' };

/**
 * Settings that commit the project, and then take each step: a shell script, or new texts of files.
 * @param {(string | Record<string, string>)[]} steps
 */
const after = (steps, settings = {}) => ({
  ...settings,
  prepare(project) {
    for (const step of ['echo node_modules >.gitignore; git init -qb main; git add -A; git commit -qm First', ...steps]) {
      if (typeof step === 'string') execFileSync('bash', ['-ec', step], { cwd: project, env: { ...process.env, ...IDENTITY }, stdio: 'pipe' });
      for (const [name, text] of typeof step === 'string' ? [] : Object.entries(step)) {
        fs.mkdirSync(dirname(join(project, name)), { recursive: true });
        fs.writeFileSync(join(project, name), text);
      }
    }
  },
});
const changedLines = ({ diff }) => diff.split('\n').filter((line) => /^[-+](?![-+])/.test(line));

const PRICES = {
  'lib.js': `var rate = require('./rate.js');
function total(items) {
  var sum = 0;
  for (var i = 0; i < items.length; i++) {
    if (items[i].isGift) continue;
    sum += items[i].price;
  }
  return Math.round(sum * rate);
}
exports.total = total;
`,
  'rate.js': 'module.exports = 1.5;\n',
  'a.test.js': `${HEAD}it('sums', () => assert.equal(lib.total([{ price: 2 }, { price: 4 }]), 9));
    it('skips gifts', () => assert.equal(lib.total([{ price: 2 }, { price: 4, isGift: true }]), 3));`,
};

for (const options of [[], ['--no-sandbox']]) {
  it(`finds a line that was lost while code was moved, renamed and reformatted ${options}`, async () => {
    const { report, first, fix } = await localize(MOCHA, PRICES, after(['rm rate.js', {
      'lib.js': "exports.total = require('./cart/total.js')\n",
      'cart/total.js': 'const RATE = 1.5\nmodule.exports = function total (items) {\n  var sum = 0\n  for (var i = 0; i < items.length; i++) {\n    sum += items[i].price\n  }\n  return Math.round(sum * RATE)\n}\n',
    }], { options }));
    assert.deepEqual([first, changedLines(report.guiltyChanges[0])], ['cart/total.js:5', ['-    if (items[i].isGift) continue;']]);
    assert.match(fix, /^if \(items\[i\]\.isGift\) continue;/);
  });
}

it('bisects to a change of data, names its commit and patches it', async () => {
  const innocent = 'for n in 1 2; do echo "void $n;" >>lib.js; git commit -qam Innocent; done';
  const files = { ...PRICES, 'rate.js': "module.exports = require('./rates.json').usual;\n", 'rates.json': '{\n  "low": 1,\n  "usual": 1.5\n}\n' };
  const { report, first, fix } = await localize(MOCHA, files, after([innocent, 'sed -i "s/1,/0.5,/; s/1.5/2.5/" rates.json; git commit -qam "Raise the rates"', innocent]));
  const [change] = report.guiltyChanges;
  assert.deepEqual([first, fix, report.confidence, change.subject], ['rates.json:3', '"usual": 1.5', 'repair', 'Raise the rates']);
  assert.deepEqual(changedLines(change), ['-  "usual": 1.5', '+  "usual": 2.5']);
});

it('says so if a new test shows an old bug, and how to deepen a shallow clone', async () => {
  const steps = ['echo "void 0;" >>lib.js; git commit -qam Second; git rev-parse HEAD >.git/shallow; echo "void 1;" >>lib.js',
    { 'a.test.js': `${PRICES['a.test.js']}\nit('rounds down', () => assert.equal(lib.total([{ price: 1 }]), 1));` }];
  const { report, notes, fix } = await localize(MOCHA, PRICES, after(steps));
  assert.deepEqual([report.guiltyChanges, fix], [[], 'return Math.floor(sum * rate);']);
  assert.match(notes.join(), /history is no evidence: the failing tests fail on the sources of HEAD too.*git fetch --unshallow/);
  const { stderr } = await runSuite(MOCHA, PRICES, after(steps, { options: ['--since', 'HEAD~1'] }));
  assert.match(stderr, /git knows no revision `HEAD~1`; this clone is shallow/);
});

it('ranks an old line first if a branch has only exposed it, though its tests need a new export', async () => {
  const helper = 'export function atMost(n, limit) {\n  return n < limit;\n}\n';
  const test = (names, more) => `import assert from 'node:assert'; import { ${names} } from './lib.js';
    for (const n of [4, 5, 6]) it('judges ' + n, () => assert.equal(fits(n), n <= 5));${more}`;
  const { report, first, fix } = await localize(MOCHA, {
    'package.json': '{"type": "module"}',
    'lib.js': `${helper}export function fits(n) {\n  return 5 >= n;\n}\n`,
    'a.test.js': test('fits', ''),
  }, after(['git checkout -qb branch', {
    'lib.js': `${helper}export function fits(n) {\n  return atMost(Number(n), 5);\n}\nexport const LIMIT = 5;\n`,
    'a.test.js': test('fits, LIMIT', "it('has a limit', () => assert.equal(LIMIT, 5));"),
  }, 'git commit -qam "Use the helper"']));
  assert.deepEqual([first, fix, report.guiltyChanges[0].subject], ['lib.js:2', 'return n <= limit;', 'Use the helper']);
});

it('refutes an edit that fits the tests but neither version, in a test that needs an earlier one', async () => {
  const { report, fix } = await localize(MOCHA, {
    'lib.js': 'exports.grow = (n, by) => {\n  const step = by;\n  return Math.max(n, 0) + Math.abs(step) * Math.sign(n + 100);\n};\n',
    'a.test.js': `const assert = require('node:assert'); let lib; it('loads', () => { lib = require('./lib.js'); });
      it('grows', () => assert.equal(lib.grow(2, 2), 4));`,
  }, after([{ 'lib.js': 'exports.grow = (n, by) => {\n  const step = by;\n  return n / step;\n};\n' }], { options: ['--verbose'] }));
  assert.equal(report.guiltyChanges.length, 1);
  assert.doesNotMatch(fix, /n \* step/);
});

it("tries a lock file's old package, from npm's cache", async () => {
  const lock = (version, integrity) => JSON.stringify({ packages: { 'node_modules/rate': { version, integrity } } }, null, 2);
  const { report, first } = await localize(MOCHA, { ...PRICES, 'rate.js': "module.exports = require('rate');\n", 'package-lock.json': lock('1.0.0', 'sha512-AAECAw==') }, after([{
    'package-lock.json': lock('2.0.0', 'sha512-BAUGBw=='),
    'node_modules/rate/package.json': '{"version": "2.0.0"}',
    'node_modules/rate/index.js': 'module.exports = 3;',
    '../package/package.json': '{"version": "1.0.0"}',
    '../package/index.js': 'module.exports = 1.5;',
  }, 'mkdir -p ../_cacache/content-v2/sha512/00/01; tar -czf ../_cacache/content-v2/sha512/00/01/0203 -C .. package'], { variables: { npm_config_cache: '..' } }));
  assert.deepEqual([first, report.ranking[0].fix], ['package-lock.json:4', undefined]);
  assert.match(report.guiltyChanges[0].diff, /-\s+"version": "1.0.0"/);
});

it('uses no history if told not to', async () => {
  const { report, notes } = await localize(MOCHA, PRICES, after(["sed -i 's/1.5/2.5/' rate.js"], { options: ['--no-history'] }));
  assert.deepEqual([report.guiltyChanges, notes], [[], []]);
});
