// Tells which of the files that have no counters have run, by asking V8.
'use strict';
const { fileURLToPath } = require('node:url');
const { nameOf, plan } = require('./plan.js');

const wanted = new Set(plan.unranked);
/** @type {Set<string>} */
const ran = new Set();
/** @type {import('node:inspector').Session | undefined} */
let session;

/** Call before the project's code runs. Most projects have no such file, and pay nothing. */
function watchUnranked() {
  if (wanted.size === 0) return;
  try {
    session = new (require('node:inspector').Session)();
    session.connect();
  } catch {
    // The process of `node --test` has no inspector, and runs no tests itself.
    session = undefined;
    return;
  }
  session.post('Profiler.enable');
  session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: false });
}

/** @returns {string[]} those that have run since the modules were loaded */
function listUnranked() {
  session?.post('Profiler.takePreciseCoverage', (error, coverage) => {
    for (const { url } of error ? [] : coverage.result) {
      const name = nameOf(url.startsWith('file:///') ? fileURLToPath(url) : url.split('?')[0]);
      if (wanted.has(name)) ran.add(name);
    }
  });
  return [...ran];
}

function forgetUnranked() {
  listUnranked();
  ran.clear();
}

module.exports = { forgetUnranked, listUnranked, watchUnranked };
