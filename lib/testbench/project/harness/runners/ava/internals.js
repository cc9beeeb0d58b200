// Reaches the modules that AVA does not export.
'use strict';
const { createRequire } = require('node:module');
const { pathToFileURL } = require('node:url');
const { currentLaunch } = require('../../launch.js');

/**
 * @typedef {object} Options What AVA makes of its configuration. Each worker gets a copy.
 * @property {string} file A worker's test file.
 * @property {string} projectDir
 * @property {(string | [string, ...unknown[]])[]} require
 * @property {Record<string, string>} environmentVariables
 * @property {boolean} serial
 * @property {boolean} failFast
 * @property {boolean} updateSnapshots
 * @property {boolean} workerThreads
 * @property {(a: string, b: string) => number} [sortTestFiles]
 * @property {string | number} [timeout]
 * @property {number} [testTimeout] The harness's own: `timeout`, in milliseconds.
 * @property {string} [threadFolder] The harness's own: the working directory that a worker would have had as a thread.
 *
 * @typedef {{title: string, metadata: {taskIndex: number}}} Task The definition of a test or a hook.
 * @typedef {{copy: () => Context}} Context Holds `t.context`.
 * @typedef {{passed: boolean, error?: unknown}} Result
 *
 * @typedef {object} Runnable One run of a task.
 * @property {() => Promise<Result>} run
 * @property {boolean} finishing
 * @property {unknown} timeoutTimer Set by `t.timeout`.
 * @property {(error: unknown) => void} saveFirstError
 * @property {(() => void) | null} finishDueToTimeout Stops waiting for the body, and runs the teardowns.
 *
 * @typedef {object} Runner Of one file.
 * @property {Record<string, Task[]>} tasks
 * @property {() => Promise<void>} start
 * @property {(tasks: Task[], context: Context, options?: object) => Promise<boolean>} runHooks
 * @property {(task: Task, context: Context) => Promise<boolean>} runTest With its each-hooks.
 * @property {(runnable: Runnable) => Promise<Result>} runSingle
 */

/** @param {string} name a file of AVA's lib/ @returns {Promise<any>} its default export */
const importFromAva = async (name) => (await import(pathToFileURL(`${currentLaunch()?.folder}/lib/${name}`).href)).default;

/** @param {string} name one of AVA's dependencies */
const requireFromAva = (name) => createRequire(`${currentLaunch()?.folder}/package.json`)(name);

/** Ends a test or a hook early, unless it is ending anyway. @param {Runnable} runnable @param {unknown} error */
function cutShort(runnable, error) {
  runnable.saveFirstError(error);
  if (!runnable.finishing) runnable.finishDueToTimeout?.();
}

module.exports = { cutShort, importFromAva, requireFromAva };
