// Prepares the process of `node --test`, which starts one more for each test file.
'use strict';
const { spawnSync } = require('node:child_process');
const { announce } = require('./launch.js');
const { patchTests } = require('./node-internals.js');
const { withoutOptions } = require('./options.js');
const { wantsFile } = require('./plan.js');

const SWITCHES = /^--(watch|watch-preserve-output|experimental-test-coverage|test-update-snapshots)$/;
/** A time limit would count replays against their file. */
const VALUED = /^--(watch-path|test-timeout|(experimental-)?test-isolation|test-coverage-.*|test-rerun-failures)$/;

/** @param {import('./launch.js').Launch} launch */
function inject(launch) {
  const options = withoutOptions(process.execArgv, SWITCHES, VALUED);
  if (options.length < process.execArgv.length) {
    // Node has read its own options by now, so only another process can do without them.
    process.exit(spawnSync(process.execPath, [...options, ...process.argv.slice(1)], { stdio: 'inherit' }).status ?? 1);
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

module.exports = { inject };
