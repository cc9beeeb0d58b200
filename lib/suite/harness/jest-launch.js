// Makes Jest run its test files through the adapter, one after another in this process.
'use strict';
const vm = require('node:vm');
const { announce } = require('./launch.js');
const { installMeter } = require('./meter.js');
const { editOptions, withoutOptions } = require('./options.js');
const { plan } = require('./plan.js');

const SWITCHES = /^(-[biu]|--(no-)?(bail|coverage|collect-?coverage|watch|watch-?all|run-?in-?band|update-?snapshot|silent|randomize|detect-?(open-?handles|leaks)|force-?exit))$/i;
const VALUED = /^(-w|--(max-?workers|test-?runner|test-?sequencer|reporters))$/i;
const FORCED = ['--runInBand', '--bail=0', '--coverage=false', '--watch=false', '--watchAll=false', '--silent=true', '--forceExit'];

/** Set-up files run before the adapter sees their environment, so each realm gets the meter when it is made. */
function meterNewRealms() {
  const { createContext } = vm;
  vm.createContext = (...args) => {
    const context = createContext(...args);
    installMeter(context);
    return context;
  };
}

/** @param {import('./launch.js').Launch} launch */
function inject(launch) {
  announce(launch);
  meterNewRealms();
  // Once loaded, the adapter is out of reach of the project's transforms.
  require('./jest-adapter.js');
  editOptions((options) => [
    ...withoutOptions(options, SWITCHES, VALUED),
    ...FORCED,
    `--reporters=${require.resolve('./jest-reporter.js')}`,
    `--testRunner=${require.resolve('./jest-adapter.js')}`,
    ...(plan.files ? [`--testSequencer=${require.resolve('./jest-sequencer.js')}`] : []),
  ]);
}

module.exports = { inject };
