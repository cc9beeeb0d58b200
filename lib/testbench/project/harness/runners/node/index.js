// Prepares the process of `node --test`, which starts one more for each test file, or that of a test file run alone.
'use strict';
const { spawnSync } = require('node:child_process');
const { readFileSync, statSync } = require('node:fs');
const { announce, mainScript } = require('../../launch.js');
const { patchTests } = require('./internals.js');
const { valuesOf, withoutOptions, wordsOf } = require('../../options.js');
const { isOwn, nameOf, wantsFile } = require('../../plan.js');

const SWITCHES = /^--(watch|watch-preserve-output|experimental-test-coverage|test-update-snapshots|test-randomize)$/;
/** Node's time limit would count replays against their file, so the adapter puts it on each test. */
const VALUED = /^--(watch-path|test-timeout|(experimental-)?test-isolation|test-coverage-.*|test-rerun-failures|test-random-seed)$/;

/** For `node FILE`. Another runner that builds on node:test runs its files side by side, and so is left alone. */
function isTestFile() {
  const script = mainScript();
  const isAlone = statSync(script, { throwIfNoEntry: false })?.isFile() && isOwn(nameOf(script)) && !process.env.NODE_TEST_CONTEXT;
  const text = isAlone ? readFileSync(script, 'utf8') : '';
  return /['"]node:test['"]/.test(text) && !/\brun\(\s*\{/.test(text);
}

/** @param {import('../../launch.js').Launch} launch */
function inject(launch) {
  if (!process.execArgv.includes('--test')) {
    announce(launch);
    return require('./adapter.js').adapt();
  }
  const given = [wordsOf(process.env.NODE_OPTIONS ?? ''), process.execArgv];
  const [inherited, options] = given.map((words) => withoutOptions(words, SWITCHES, VALUED));
  if (inherited.length + options.length < given.flat().length) {
    const env = { ...process.env, NODE_OPTIONS: inherited.join(' '), MBFL_TEST_TIMEOUT: valuesOf(given.flat(), /^--test-timeout$/).at(-1) };
    // Node has read its own options by now, so only another process can do without them.
    process.exit(spawnSync(process.execPath, [...options, ...process.argv.slice(1)], { stdio: 'inherit', env }).status ?? 1);
  }
  announce(launch);
  patchTests((prototype) => {
    const { run } = prototype;
    prototype.run = function (...args) {
      if (this.parent && !wantsFile(this.name)) Object.assign(this, { fn() {} });
      return run.apply(this, args);
    };
  });
}

/** @type {import('../../launch.js').Runner} */
module.exports = {
  name: 'node --test',
  recognise: () => (process.execArgv.includes('--test') || isTestFile() ? { folder: '', version: [] } : undefined),
  inject,
  join: (launch) => launch.pid === process.ppid && process.env.NODE_TEST_CONTEXT && require('./adapter.js').adapt(),
};
