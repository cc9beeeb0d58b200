// Makes Mocha load the adapter. Options do it, because Mocha passes them on when it starts a second process.
'use strict';
const { announce } = require('./launch.js');
const { editOptions, withoutOptions } = require('./options.js');

/** @param {import('./launch.js').Launch} launch */
function inject(launch) {
  announce(launch);
  editOptions((options) => [
    `--require=${require.resolve('./mocha-adapter.js')}`,
    ...withoutOptions(options, /^(-[pw]|--(no-)?(parallel|watch|exit))$/),
    '--no-parallel',
    '--watch=false',
    '--exit',
  ]);
}

module.exports = { inject };
