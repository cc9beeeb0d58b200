// Makes Jasmine run its specs through the adapter, all in this process.
'use strict';
const { announce, byScript } = require('../../launch.js');
const { editOptions, withoutOptions } = require('../../options.js');

/** @param {import('../../launch.js').Launch} launch */
function inject(launch) {
  announce(launch);
  editOptions((options) => withoutOptions(options, /^--(parallel|fail-fast)$/));
  require('./adapter.js').adapt(launch);
}

/** @type {import('../../launch.js').Runner} */
module.exports = { name: 'jasmine', recognise: byScript(/^(.*\/jasmine)\/bin\/jasmine\.js$/, [3, 0]), inject };
