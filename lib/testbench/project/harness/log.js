// The events that the host reads, one JSON value a line.
'use strict';
// Taken now, as tests may replace them.
const { openSync, readFileSync, writeSync } = require('node:fs');
const { parse, stringify } = JSON;
const { plan } = require('./plan.js');

/** @type {number | undefined} */
let descriptor;

/** @param {object} event */
function log(event) {
  descriptor ??= openSync(plan.log, 'a');
  writeSync(descriptor, `${stringify(event)}\n`);
}

/** @returns {string[]} the tests whose trials have begun since the launch, in any of its processes */
function readTriedTests() {
  const text = readFileSync(plan.log, 'utf8');
  const sinceLaunch = text.slice(Math.max(0, text.lastIndexOf('{"event":"launch"')));
  return (sinceLaunch.match(/^\{"event":"trial".*/gm) ?? []).map((line) => parse(line).test);
}

module.exports = { log, readTriedTests };
