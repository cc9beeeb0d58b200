// Makes Vitest run once, with the reporter that configures it.
'use strict';
const { announce } = require('./launch.js');
const { editOptions, withoutOptions } = require('./options.js');

const SWITCHES = /^(-[uw]|--(no-)?(watch|run|update|ui|open|coverage|coverage\.enabled))$/;
const VALUED = /^--reporters?$/;

/** @param {import('./launch.js').Launch} launch */
function inject(launch) {
  announce(launch);
  editOptions((options) => [
    ...withoutOptions(options, SWITCHES, VALUED).map((word, i) => (i === 0 && /^(watch|dev)$/.test(word) ? 'run' : word)),
    '--run',
    '--coverage.enabled=false',
    `--reporter=${require.resolve('./vitest-reporter.mjs')}`,
  ]);
}

module.exports = { inject };
