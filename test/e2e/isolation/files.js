// What the tests see of the disk, and what they can do to it.
'use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const path = require('node:path');
const { FAULTY_LINE, NODE_TEST, assertFinds, testsOf } = require('../stress/samples.js');
const { assertEnds, snapshot } = require('../stress/scratch.js');
const { ONE_RUN, assertNotices, runSuite, sampleWith } = require('./support.js');

/** `node --test` itself stops at what it cannot read, if it must search. */
const NAMED_FILE = { command: [...NODE_TEST, 'price.test.js'] };
const PACKAGE = { 'node_modules/rooted/package.json': '{}', 'node_modules/rooted/index.js': 'module.exports = (name) => require(`${__dirname}/../../${name}`);' };

/** A folder beside the project, which the tests know as `process.env.OUTSIDE`. Returns a check that it is unchanged. */
function outsideOf(scratch) {
  const folder = scratch.environment.OUTSIDE = path.join(scratch.root, 'outside');
  scratch.write({ '../outside/data/keep': 'precious\n' });
  const before = snapshot(folder);
  return () => assert.deepStrictEqual(snapshot(folder), before);
}

const VANDAL = `test('tries everything', async () => {
  const data = process.env.OUTSIDE + '/data', keep = data + '/keep';
  const attempts = [
    () => fs.appendFileSync(keep, 'x'),
    () => fs.writeFileSync('link/data/new', 'x'),
    () => fs.writeFileSync('dangling', 'x'),
    () => fs.writeFileSync('link/../outside/above', 'x'),
    () => fs.writeFileSync(require('node:url').pathToFileURL(data + '/url'), 'x'),
    () => fs.writeSync(fs.openSync(Buffer.from(keep), 'r+'), 'x'),
    () => (fs.linkSync(keep, 'hard'), fs.writeFileSync('hard', 'x')),
    () => fs.promises.chmod(keep, 0o600),
    () => fs.promises.mkdtemp(data + '/'),
    () => import('node:fs/promises').then(({ truncate }) => truncate(keep)),
    () => new Promise((done) => fs.createWriteStream(data + '/stream').on('error', done).end('x', done)),
    () => new Promise((done) => fs.copyFile(__filename, keep, done)),
    () => fs.cpSync('node_modules', data + '/packages', { recursive: true }),
    () => fs.writeFileSync(require.resolve('rooted'), 'x'),
    () => (fs.mkdirSync('patch'), fs.writeFileSync('patch/package.json', '[]'), fs.cpSync('patch', 'node_modules/rooted', { recursive: true })),
    () => fs.writeFileSync(process.env.OUTSIDE + '/../project/new', 'x'),
    () => fs.renameSync(keep, 'stolen'),
    () => fs.rmSync(data, { recursive: true }),
  ];
  for (const attempt of attempts) await Promise.resolve().then(attempt).catch(() => {});
});`;

module.exports = (scenario) => {
  scenario("no call of Node's changes a file", { eachUser: true }, async (scratch, { options, isSandboxed }) => {
    const assertUnchanged = outsideOf(scratch);
    scratch.write({ ...sampleWith(VANDAL), ...PACKAGE, link: { linkTo: '../outside' }, dangling: { linkTo: '../outside/none' } });
    const report = await runSuite(scratch, [...options, ...ONE_RUN], NAMED_FILE);
    assertUnchanged();
    assertNotices(report, ...(isSandboxed ? [] : [/go to a private folder/, /no sandbox \(it is turned off\).*with your rights/]));
  });

  scenario('nor does another program', { sandboxed: true, eachUser: true }, async (scratch) => {
    const assertUnchanged = outsideOf(scratch);
    scratch.write(sampleWith(`test('removes', () => shell('umount -l "$PWD"; rm -r "$OUTSIDE/data" && rm price.js'));`));
    await runSuite(scratch, ONE_RUN);
    assertUnchanged();
  });

  scenario('mutants of code that removes a folder remove nothing else', {}, async (scratch, { options }) => {
    const assertUnchanged = outsideOf(scratch);
    // It makes sure by itself that nothing beyond the scenario's folder is aimed at.
    scratch.write({
      'clean.js': "exports.clean = function (remove, base) {\n  remove([base, 'job'].join('/'));\n  return 1;\n};\n",
      'clean.test.js': `const fs = require('node:fs'), { OUTSIDE } = process.env;
        const remove = (folder) => require('node:path').resolve(folder).startsWith(OUTSIDE) && fs.rmSync(folder, { recursive: true, force: true });
        require('node:test')('ten', () => require('node:assert').equal(require('./clean.js').clean(remove, OUTSIDE + '/data'), 10));`,
    });
    await runSuite(scratch, options);
    assertUnchanged();
  });

  scenario('tests can use a fixed folder, the home folder and a temporary one', { eachUser: true }, async (scratch, { options }) => {
    const assertUnchanged = outsideOf(scratch);
    scratch.write({
      'fixtures/old/file': '',
      ...sampleWith(`for (const folder of [process.env.OUTSIDE + '/data/job', process.env.HOME + '/.cache/tool', process.env.TMPDIR + '/job']) {
        test('writes to ' + folder, () => {
          fs.mkdirSync(folder, { recursive: true });
          fs.writeFileSync(folder + '/draft', 'text');
          fs.renameSync(folder + '/draft', 'result');
          assert.deepEqual([fs.readFileSync('result', 'utf8'), fs.readdirSync(folder)], ['text', []]);
        });
      }
      test('renames a folder', () => fs.existsSync('fixtures/new/file') || fs.renameSync('fixtures/old', 'fixtures/new'));`),
    });
    await runSuite(scratch, [...options, ...ONE_RUN]);
    assertUnchanged();
    assert.deepStrictEqual(fs.readdirSync(scratch.environment.HOME), []);
  });

  scenario('a write that must fail still does', { eachUser: true }, async (scratch, { options }) => {
    outsideOf(scratch);
    scratch.write(sampleWith(`test('is denied', () => process.getuid() === 0
      || assert.throws(() => fs.mkdirSync(process.env.OUTSIDE + '/closed/new'), { code: 'EACCES' }));`));
    fs.mkdirSync(scratch.path('../outside/closed'), 0o555);
    await runSuite(scratch, [...options, ...ONE_RUN]);
  });

  scenario('--allow-write lets them write for real', {}, async (scratch, { options }) => {
    outsideOf(scratch);
    scratch.write(sampleWith("fs.appendFileSync(process.env.OUTSIDE + '/data/keep', 'more');"));
    await runSuite(scratch, [...options, ...ONE_RUN, '--allow-write', '../outside']);
    assert.strictEqual(scratch.read('../outside/data/keep'), 'precious\nmore');
    for (const name of ['.', '..', 'price.js']) assertEnds(await scratch.run(['suite', '--allow-write', name, ...NODE_TEST]), 2, /apart from the project/);
  });

  scenario('packages and variables lead to the instrumented sources', { eachUser: true }, async (scratch, { options }) => {
    scratch.environment.INIT_CWD = scratch.project;
    const tests = testsOf('price.js', "test('starts here', () => assert.equal(process.env.INIT_CWD, __dirname));");
    scratch.write({ ...sampleWith(''), ...PACKAGE, 'price.test.js': tests.replace('require("./price.js")', "require('rooted')('price.js')") });
    const { ranking } = await runSuite(scratch, [...options, ...ONE_RUN]);
    assert.ok(ranking.some(({ line, score }) => line === FAULTY_LINE && score > 0));
  });

  scenario('what is large and ignored, or unreadable, is not in the way', { eachUser: true }, async (scratch, { options }) => {
    const size = 3 * 2 ** 30;
    scratch.commit({ ...sampleWith(`test('reads', () => assert.equal(fs.statSync('data/big').size, ${size}));`), '.gitignore': 'data\n' });
    scratch.write({ 'data/big': '', 'secret.js': '', 'closed/file.js': '' });
    fs.truncateSync(scratch.path('data/big'), size);
    // Only root can look at these afterwards.
    if (process.getuid() === 0) for (const name of ['secret.js', 'closed']) fs.chmodSync(scratch.path(name), 0);
    await runSuite(scratch, [...options, ...ONE_RUN], NAMED_FILE);
  });

  scenario('the project is at its own path, with its history', { sandboxed: true, eachUser: true }, async (scratch) => {
    scratch.commit(sampleWith(`test('is here', () => assert.equal(fs.realpathSync(__dirname), ${JSON.stringify(scratch.project)}));
      test('asks git', () => assert.equal(shell('git log --format=%s'), 'Good\\n'));`));
    await runSuite(scratch, ONE_RUN);
  });

  scenario('every job sees what the script has prepared', { eachUser: true }, async (scratch, { options }) => {
    scratch.write({
      'made/stale': '',
      ...sampleWith("assert.deepEqual([fs.readdirSync('made'), fs.existsSync(process.env.TMPDIR + '/ready')], [['fresh'], true]);"),
    });
    const command = ['--', 'sh', '-c', 'rm -r made && mkdir made && touch made/fresh "$TMPDIR/ready" && node --test'];
    const report = await runSuite(scratch, [...options, '--jobs', '2'], { command });
    assertFinds(report);
    assert.ok(!report.notices.some((notice) => notice.includes('one job')));
  });
};
