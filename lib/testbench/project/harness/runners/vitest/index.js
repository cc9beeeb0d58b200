// Makes Vitest run once, with the reporter that configures it.
'use strict';
const { announce, byScript } = require('../../launch.js');
const { editOptions, withoutOptions } = require('../../options.js');

const SWITCHES = /^(-[uw]|--(no-)?(watch|run|update|ui|open|coverage|coverage\.enabled))$/;
const VALUED = /^--reporters?$/;
const COVERAGE = /^--coverage\./;

/** @param {import('../../launch.js').Launch} launch */
function inject(launch) {
  announce(launch);
  editOptions((options) => {
    const kept = withoutOptions(options, SWITCHES, VALUED).map((word, i) => (i === 0 && /^(watch|dev)$/.test(word) ? 'run' : word));
    // Early versions read `false` as text, and cannot take the switch together with its settings.
    const uncovered = launch.version[0] >= 2 ? [...kept, '--coverage.enabled=false'] : [...withoutOptions(kept, SWITCHES, undefined, COVERAGE), '--no-coverage'];
    return [...uncovered, '--run', `--reporter=${require.resolve('./reporter.mjs')}`];
  });
}

/** @type {import('../../launch.js').Runner} */
module.exports = { name: 'vitest', recognise: byScript(/^(.*\/vitest)\/(vitest\.mjs|dist\/cli\.js)$/, [0, 34]), inject };
