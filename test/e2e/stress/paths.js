// Names that a shell, a URL, a glob or a line-based tool would misread.
'use strict';
const assert = require('node:assert');
const { execFileSync } = require('node:child_process');
const { CORRECT, ENGINES, EXPORT, FAULTY, NODE_TEST, assertFinds, projectWith, testsOf } = require('./samples.js');
const { assertEnds } = require('./scratch.js');

const NAMES = [['punctuation', '-a b\'c"$HOME`x`#%41*[d]{e,f}:é日本'], ['a line break', 'a\nb\tc']];
const PATCHING = ['--patch', 'fix.diff'];

function withName(scenario, kind, name) {
  const file = `${name}.js`;
  const localize = ['localize', `./${file}`, '--input', '[10]'];
  const assertFindsIn = (report) => assertFinds({ ranking: report.ranking.map((each) => ({ ...each, file: each.file.replace(/^\.\//, '') })) }, file);

  for (const engine of ENGINES) {
    scenario(`${kind} in every name, on ${engine}`, async (scratch) => {
      scratch.useFolders(name, `${name} temporary`);
      scratch.write({ [file]: FAULTY + EXPORT, [`${name}.oracle.js`]: CORRECT });
      const words = [...localize, '--engine', engine, ...PATCHING, '--emit-test', 'fix.test.mjs'];
      assertFindsIn(await scratch.report(words, { writes: ['fix.diff', 'fix.test.mjs'] }));
      scratch.git('apply', 'fix.diff');
      assert.strictEqual(scratch.read(file), CORRECT + EXPORT);
      execFileSync(process.execPath, ['fix.test.mjs'], { cwd: scratch.project });
    });
  }

  scenario(`${kind} in a repository's names`, async (scratch) => {
    scratch.useFolders(name, 'temporary');
    scratch.commit({ [file]: CORRECT });
    scratch.write({ [file]: FAULTY });
    assertFindsIn(await scratch.report([...localize, '--oracle-rev', 'HEAD']));
  });

  scenario(`${kind} in a suite's names and TMPDIR`, async (scratch) => {
    scratch.useFolders(name, `${name} temporary`);
    scratch.write({ [file]: FAULTY + EXPORT, 'price.test.js': testsOf(file) });
    assertFindsIn(await scratch.report(['suite', ...PATCHING, ...NODE_TEST], { writes: ['fix.diff'] }));
    scratch.git('apply', 'fix.diff');
    assert.strictEqual(scratch.read(file), CORRECT + EXPORT);
  });
}

module.exports = (scenario) => {
  for (const [kind, name] of NAMES) withName(scenario, kind, name);

  scenario('TMPDIR lies in the project', async (scratch) => {
    scratch.useFolders('project', 'project/tmp');
    scratch.write(projectWith());
    assertFinds(await scratch.report(['suite', ...NODE_TEST]));
  });

  scenario('TMPDIR does not exist', async (scratch) => {
    scratch.environment.TMPDIR += '/missing';
    scratch.write(projectWith());
    assertEnds(await scratch.run(['suite', ...NODE_TEST]), 2, /cannot make a temporary folder/);
  });
};
