// Makes Mocha load the adapter. Options do it, because Mocha passes them on when it starts a second process.
'use strict';
const { announce, byScript } = require('../../launch.js');
const { editOptions, withoutOptions } = require('../../options.js');

/** @param {import('../../launch.js').Launch} launch */
function inject(launch) {
  announce(launch);
  // Before version 6, Mocha refuses options that it does not know, and values for its switches.
  const overrides = launch.version[0] >= 6 ? ['--no-parallel', '--watch=false'] : [];
  editOptions((options) => [
    `--require=${require.resolve('./adapter.js')}`,
    ...withoutOptions(options, /^(-[pw]|--(no-)?(parallel|watch|exit))$/),
    ...overrides,
    '--exit',
  ]);
}

/** @type {import('../../launch.js').Runner} */
module.exports = { name: 'mocha', recognise: byScript(/^(.*\/mocha)\/(bin\/_?mocha(\.js)?|lib\/cli\/cli\.c?js)$/, [4, 0]), inject };
