// Makes a Vitest before version 1 look like a later one to the adapter.
'use strict';
const { forgetModules } = require('../../recorder.js');

/** A runner's methods, with their earlier names. */
const RENAMED = Object.entries({
  onBeforeRunFiles: 'onBeforeRun',
  onBeforeRunTask: 'onBeforeRunTest',
  onBeforeTryTask: 'onBeforeTryTest',
  runTask: 'runTest',
  onAfterTryTask: 'onAfterTryTest',
  onAfterRunTask: 'onAfterRunTest',
});

/** Gives an object's methods another name each. @param {any} object @param {string[][]} names each new one, and the one that it copies */
function alias(object, names) {
  for (const [name, source] of names) if (object[source]) object[name] = object[source];
  return object;
}

/** @param {object} runner a runner, or the prototype of one */
const addEarlyNames = (runner) => alias(runner, RENAMED.map((names) => names.toReversed()));

/** @param {any} Runner @returns a class that also has the later names */
function withLaterNames(Runner) {
  class Later extends Runner {
    /** One process runs all files, and loads the modules anew for each. @param {unknown[]} args */
    onBeforeCollect(...args) {
      if (this.config.isolate) forgetModules();
      return super.onBeforeCollect?.(...args);
    }
  }
  alias(Later.prototype, RENAMED);
  return Later;
}

module.exports = { addEarlyNames, withLaterNames };
