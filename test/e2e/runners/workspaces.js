// A workspace package that a failing test runs is ranked. Usage: node workspaces.js PATH_TO_MBFL_CLI
'use strict';
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { join } = require('node:path');
const { it } = require('node:test');
const { ONE_RUN, localize, modules } = require('./project.js');

/** @param {string} version by which one package asks for the other */
const workspace = (version) => ({
  'package.json': JSON.stringify({ private: true, workspaces: ['packages/*'] }),
  'packages/core/package.json': JSON.stringify({ name: 'core', version: '1.0.0' }),
  'packages/core/index.js': 'exports.isAdult = function (age) {\n  return age > 18;\n};\n',
  'packages/app/package.json': JSON.stringify({ name: 'app', version: '1.0.0', dependencies: { core: version }, scripts: { test: 'node --test' } }),
  'packages/app/app.test.js': `const { isAdult } = require('core');
    for (const age of [17, 18, 19]) require('node:test')('age ' + age, () => require('assert').equal(isAdult(age), age >= 18));`,
});

const bin = (name) => join(modules, '.bin', name);
const MANAGERS = {
  npm: ['npm', ['install', '--offline', '--no-audit'], workspace('*')],
  pnpm: [bin('pnpm'), ['install', '--offline'], { ...workspace('workspace:*'), 'package.json': '{}', 'pnpm-workspace.yaml': 'packages: [packages/*]' }],
  Yarn: [bin('yarn'), ['install'], { ...workspace('workspace:*'), 'yarn.lock': '', '.yarnrc.yml': 'enableNetwork: false\nenableTelemetry: false\nenableImmutableInstalls: false\nglobalFolder: .yarn/global' }],
};

for (const [name, [manager, install, files]] of Object.entries(MANAGERS)) {
  it(`ranks a sibling from inside one package, with ${name}`, async () => {
    const prepare = (cwd) => execFileSync(manager, install, { cwd, stdio: 'pipe' });
    const { failures, first, fix, notes } = await localize(`${manager} test`, files, { within: 'packages/app', prepare });
    assert.deepEqual([notes, failures[0].file, first, fix], [[], 'app.test.js', '../core/index.js:2', 'return age >= 18;']);
  });
}

it('keeps to what a package depends on in a large workspace, and names what else ran', async () => {
  const filler = Object.fromEntries(Array.from({ length: 600 }, (_, index) => [`packages/other/${index}.js`, 'exports.x = 1;']));
  const files = { ...workspace('*'), ...filler };
  files['packages/app/app.test.js'] += "require('../other/7.js');";
  const prepare = (cwd) => execFileSync('sh', ['-c', 'mkdir node_modules && ln -s ../packages/core node_modules'], { cwd });
  const { report, first } = await localize('node --test', files, { within: 'packages/app', prepare, options: ONE_RUN });
  assert.deepEqual([first, report.unranked.map(({ file }) => file)], ['../core/index.js:2', ['../other/7.js']]);
});
