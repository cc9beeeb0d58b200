// Prepares AVA's own process, which starts a worker for each test file.
'use strict';
const { importFromAva, requireFromAva } = require('./internals.js');
const { announce, byScript, mainScript } = require('../../launch.js');
const { editOptions, withoutOptions } = require('../../options.js');
const { wantsFile } = require('../../plan.js');

/** @typedef {import('./internals.js').Options} Options */

/** @param {Options} options @returns {Partial<Options>} */
function overridesOf({ environmentVariables, sortTestFiles, timeout, workerThreads }) {
  const { NODE_OPTIONS } = environmentVariables;
  return {
    serial: true,
    failFast: false,
    updateSnapshots: false,
    workerThreads: false,
    sortTestFiles: sortTestFiles ?? ((a, b) => (a < b ? -1 : 1)),
    // AVA's time limit would count replays as idleness, so the adapter puts it on each test.
    timeout: undefined,
    testTimeout: timeout ? requireFromAva('ms')(String(timeout)) : undefined,
    threadFolder: workerThreads ? process.cwd() : undefined,
    // The project's own value would keep the harness out of the workers.
    environmentVariables: { ...environmentVariables, ...(NODE_OPTIONS !== undefined && { NODE_OPTIONS: `${process.env.NODE_OPTIONS} ${NODE_OPTIONS}` }) },
  };
}

/** Is done in time, as AVA imports the same modules and then waits for its configuration. */
async function takeOver() {
  const [Api, scheduler] = await Promise.all(['api.js', 'scheduler.js'].map(importFromAva));
  const { run } = Api.prototype;
  Api.prototype.run = function (/** @type {unknown[]} */ ...args) {
    Object.assign(this.options, overridesOf(this.options));
    return run.apply(this, args);
  };
  // AVA would order the next run's files by this one's results.
  scheduler.storeFailedTestFiles = () => {};
  scheduler.failingTestsFirst = (/** @type {string[]} */ files) => files.filter(wantsFile);
}

/** @param {import('../../launch.js').Launch} launch */
function inject(launch) {
  announce(launch);
  editOptions((options) => withoutOptions(options, /^(-w|--watch)$/));
  void takeOver();
}

/** @type {import('../../launch.js').Runner} */
module.exports = {
  name: 'ava',
  recognise: byScript(/^(.*\/ava)\/entrypoints\/cli\.m?js$/, [4, 0]),
  inject,
  join: ({ folder, pid }) => pid === process.ppid && mainScript() === `${folder}/lib/worker/base.js` && require('./worker.js').join(),
};
