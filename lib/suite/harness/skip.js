// Ends a test that has skipped itself.
'use strict';
const { log } = require('./log.js');
const { resumeOutside } = require('./recorder.js');

/** The host takes a test that has begun and has no result for one in which the runner died. An empty name withdraws it. */
function skipTest() {
  log({ event: 'begin', test: '' });
  resumeOutside();
}

module.exports = { skipTest };
