// What the ranking makes of evidence that is no repair, and when it calls an edit the fix. Usage: node ranking.js PATH_TO_MBFL_CLI
'use strict';
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { after, it } = require('node:test');
const { localize, runSuite } = require('./project.js');

const HEAD = "const assert = require('node:assert'), lib = require('./lib.js');\n";
const folder = fs.mkdtempSync(join(tmpdir(), 'mbfl-ranking-'));
after(() => fs.rmSync(folder, { recursive: true }));

const SIGNS = `exports.sign = function (n) {
  if (n === 0) {
    return 'none';
  }
  if (n > 0) {
    return 'plus';
  }
  return String(Math.sqrt(n));
};
`;
const SIGN_CHECKS = (equal) => `${equal}(lib.sign(1), 'plus');\n${equal}(lib.sign(-1), 'minus');\n${equal}(lib.sign(0), 'none');`;

for (const [runner, test] of Object.entries({
  mocha: `it('signs', () => {\n${SIGN_CHECKS('assert.equal')}\n});`,
  tape: `const test = require('tape');\ntest('signs', (t) => {\n${SIGN_CHECKS('t.equal')}\nt.end();\n});`,
})) {
  it(`tells the failing assertion from the others under ${runner}, and ranks saved evidence alike`, async () => {
    const evidence = join(folder, `${runner}.json`);
    const { report, first } = await localize(`${runner} a.js`, { 'lib.js': SIGNS, 'a.js': HEAD + test }, { options: ['--evidence', evidence] });
    const { rounds, visits, code } = JSON.parse(fs.readFileSync(evidence, 'utf8')).tests[0].failure;
    const inLastRound = visits.filter(([, isInLastRound]) => isInLastRound).map(([statement]) => statement);
    assert.deepEqual([first, rounds, inLastRound], ['lib.js:8', 2, [1, 3, 5]]);
    assert.match(code, /sign\(-1\)/);
    const merged = JSON.parse(execFileSync(process.argv[2], ['merge', evidence, '--format', 'json']));
    const placesIn = ({ ranking }) => ranking.map(({ line, probability }) => [line, probability]);
    assert.deepEqual(placesIn(merged), placesIn(report));
  });
}

it('adds the missing await, and does not switch the check off', async () => {
  const { report, fix } = await localize('mocha a.js', {
    'lib.js': `const find = async (id) => ({ id, owner: 'ann' });
exports.remove = async function (id, user) {
  const note = find(id);
  if (note.owner !== user) return 403;
  return 204;
};`,
    'a.js': `${HEAD}it('deletes', async () => assert.equal(await lib.remove(1, 'ann'), 204));`,
  });
  assert.deepEqual([fix, report.ranking[0].fix.plausible], ['const note = await find(id);', true]);
  const check = report.ranking.find(({ line }) => line === 4);
  assert(!check.fix?.plausible && check.probability < report.ranking[0].probability);
});

it('blames a promise whose truth is asked for, and not one that is given a property', async () => {
  const { report } = await localize('mocha a.js', {
    'lib.js': `const isOwner = async (user) => user === 'ann';
exports.remove = async function (user) {
  const job = Promise.resolve(user);
  job.label = user;
  const mayRemove = isOwner(job.label);
  if (!mayRemove) return 403;
  return 204;
};`,
    'a.js': `${HEAD}for (const [user, status] of [['ann', 204], ['bo', 403]]) it(user, async () => assert.equal(await lib.remove(user), status));`,
  });
  assert.equal(report.ranking[0].fix.after.trim(), 'const mayRemove = await isOwner(job.label);');
  assert(report.ranking.find(({ line }) => line === 3).probability < 0.05);
});

it('shows an edit that only hides a crash as evidence, and says so of its patch', async () => {
  const { stdout, stderr } = await runSuite('mocha a.js', {
    'lib.js': 'exports.greet = function (user) {\n  return user.name;\n};\n',
    'a.js': `${HEAD}it('greets', () => assert.equal(lib.greet({ name: 'ann' }), 'ann'));\nit('lives', () => void lib.greet());`,
  }, { options: ['--patch', join(folder, 'fix.diff')] });
  assert.match(stdout, /Evidence: changing this makes the tests pass/);
  assert.match(stdout, /but it may only hide the crash/);
  assert.doesNotMatch(stdout, /Fix:/);
  assert.match(stderr, /fix\.diff holds an edit that makes the tests pass, but may not be the fix/);
});

for (const [type, isPlausible] of [['boolean', true], ['object | false', false]]) {
  it(`asks the project's compiler about a fix that returns \`${type}\` as a boolean`, async () => {
    const { report, fix } = await localize('mocha --require tsx/cjs a.js', {
      'tsconfig.json': '{"files": [], "references": [{"path": "tsconfig.app.json"}]}',
      'tsconfig.app.json': '{"compilerOptions": {"composite": true, "generateTrace": "src", "strict": true, "types": [], "lib": ["es5"]}, "include": ["src"]}',
      'src/flag.ts': `export type Flag = ${type};\nexport const olderError: string = 0;\n`,
      'src/lib.ts': "import type { Flag } from './flag';\nexport function either(a: Flag, b: boolean): boolean {\n  return a && b;\n}\n",
      'a.js': `const assert = require('node:assert'), { either } = require('./src/lib.ts');
for (const a of [true, false]) for (const b of [true, false]) it(a + ' ' + b, () => assert.equal(either(a, b), a || b));`,
    });
    const [{ fix: { plausible }, reason }] = report.ranking;
    assert.deepEqual([fix, plausible, /fails the type check/.test(reason)], ['return a || b;', isPlausible, !isPlausible]);
  });
}

it('says so if the compiler refuses its options', async () => {
  const { notes } = await localize('mocha --require tsx/cjs a.js', {
    'tsconfig.json': '{"compilerOptions": {"noSuchOption": true, "types": [], "lib": ["es5"]}}',
    'lib.ts': 'export function isAdult(age: number) {\n  return age > 18;\n}\n',
    'a.js': `const assert = require('node:assert'), { isAdult } = require('./lib.ts');
for (const age of [17, 18, 19]) it(String(age), () => assert.equal(isAdult(age), age >= 18));`,
  });
  assert.match(notes.join(), /the types of the fix could not be checked: .*noSuchOption/);
});

it('prefers the cause of a crash to the edits that go round it', async () => {
  const { fix } = await localize('node a.js', {
    'lib.js': `exports.title = function (books, id) {
  const byId = new Map();
  for (let i = 1; i < books.length; i++) byId.set(books[i].id, books[i]);
  const book = byId.get(id);
  return book.title;
};`,
    'a.js': `${HEAD}lib.title([{ id: 7, title: 'Emma' }], 7);`,
  });
  assert.match(fix, /let i = 0/);
});

it('calls no line likely where the fault may as well be in data', async () => {
  const { report } = await localize('mocha a.js', {
    'config.json': '{"host": "exmaple"}',
    'lib.js': "exports.config = function () {\n  return require('./config.json');\n};\n",
    'a.js': `${HEAD}it('has a host', () => assert.deepEqual(lib.config(), { host: 'example' }));`,
  });
  assert(report.ranking[0].probability < 0.7);
});

it('says that it does not know, and names functions', async () => {
  const steps = (name) => `function ${name}(list) {\n${'  list.push(list.length);\n'.repeat(12)}}\n`;
  const { stdout } = await runSuite('mocha a.js', {
    'lib.js': `${steps('left')}${steps('right')}exports.fill = function (list) {\n  left(list);\n  right(list);\n};\n`,
    'a.js': `${HEAD}it('fails', () => { const list = []; lib.fill(list); assert.deepEqual(list, ['out', 'of', 'reach']); });`,
  });
  assert.match(stdout, /^No line stands out\. The fault is likeliest in:\n( {2}\S+ in lib\.js\n){3}\nlib\.js:\d+:\d+: best guess \(\d+%\)/);
});
