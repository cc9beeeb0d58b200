// Makes Jest run its test files through the adapter, one after another in this process.
'use strict';
const { announce, byScript } = require('../../launch.js');
const { editOptions, withoutOptions } = require('../../options.js');
const { plan } = require('../../plan.js');

const SWITCHES = /^(-[biu]|--(no-)?(bail|coverage|collect-?coverage|watch|watch-?all|watchman|run-?in-?band|update-?snapshot|silent|detect-?(open-?handles|leaks)|force-?exit))$/i;
const VALUED = /^(-w|--(max-?workers|test-?runner|test-?sequencer))$/i;
const LISTED = /^--reporters$/;
/** Watchman's daemon would go on watching each copy. */
const FORCED = ['--runInBand', '--bail=0', '--coverage=false', '--watch=false', '--watchAll=false', '--watchman=false', '--silent=true', '--forceExit'];

/** @param {import('../../launch.js').Launch} launch */
function inject(launch) {
  announce(launch);
  // Once loaded, the adapter is out of reach of the project's transforms.
  require('./adapter.js');
  editOptions((options) => [
    ...withoutOptions(options, SWITCHES, VALUED, LISTED),
    ...FORCED,
    `--reporters=${require.resolve('./reporter.js')}`,
    `--testRunner=${require.resolve('./adapter.js')}`,
    ...(plan.files ? [`--testSequencer=${require.resolve('./sequencer.js')}`] : []),
  ]);
}

/** @type {import('../../launch.js').Runner} */
module.exports = { name: 'jest', recognise: byScript(/^(.*\/jest(-cli)?)\/bin\/jest\.js$/, [24, 9]), inject };
