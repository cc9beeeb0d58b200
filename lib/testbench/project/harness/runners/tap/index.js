// Notices tap: its command, which starts a process for each test file, or a test file that is run alone.
'use strict';
const { ChildProcess } = require('node:child_process');
const { announce, byScript, currentLaunch, installationAt, mainScript } = require('../../launch.js');
const { runsOwnScript, whenLoaded } = require('../../library.js');
const { editOptions, withoutOptions, wordsOf } = require('../../options.js');
const { wantsFile } = require('../../plan.js');

/** @typedef {import('../../launch.js').Launch} Launch */

const OLDEST = [14, 0];
/** The version that was written anew. */
const FIRST_MODERN = 18;
/** Where versions from then on publish their root test. */
const ROOT_KEY = Symbol.for('TAP private constructor');
/** Stands for a file that is run alone, whose launch has no command's folder. */
const NO_COMMAND = { folder: '', version: [] };

const SWITCHES = /^(-[bnwJ]|--(100|bail|changed|watch|jobs-auto|cov|coverage|check-coverage))$/;
const VALUED = /^(-[jsR]|--(jobs|save|reporter|coverage-report))$/;
const OVERRIDES = ['--jobs=1', '--no-bail', '--reporter=tap'];
const CLASSIC_OVERRIDES = ['--no-check-coverage', '--no-coverage'];
const COVERAGE_LOADER = /^"?--(import|loader)=.*\/processinfo\//;

/** Calls `use` with the root test, before the file can use it. @param {(root: any, era: string) => void} use */
function whenRootIsMade(use) {
  whenLoaded(/^(.*\/(?:lib)?tap)\/lib\/tap\.js$/, (root, folder) => {
    // In 15 and 16 the root comes from libtap, which has version numbers of its own.
    if (folder.endsWith('libtap') || installationAt(folder, OLDEST)) use(root, './classic.js');
  });
  Object.defineProperty(globalThis, ROOT_KEY, {
    configurable: true,
    set(root) {
      Object.defineProperty(globalThis, ROOT_KEY, { value: root, writable: true });
      use(root, './modern.js');
    },
  });
}

/** No option keeps tap from loading its coverage tool into each test file. */
function dropCoverageLoader() {
  const prototype = /** @type {any} */ (ChildProcess.prototype);
  const { spawn } = prototype;
  const without = (/** @type {string[]} */ words) => words.filter((word) => !COVERAGE_LOADER.test(word));
  prototype.spawn = function (/** @type {{args: string[], envPairs: string[]}} */ options) {
    const envPairs = options.envPairs.map((pair) => pair.replace(/(?<=^NODE_OPTIONS=).*/s, (text) => without(wordsOf(text)).join(' ')));
    return spawn.call(this, { ...options, args: without(options.args), envPairs });
  };
  process.env.TAP_ALLOW_EMPTY_COVERAGE = '1';
}

/** They would count replays. Before version 18, a file cannot lift its own. @param {import('./failures.js').Test} root the command's */
function liftFileLimits(root) {
  const { sub } = root;
  root.sub = (kind, options, caller) => sub(kind, { ...options, timeout: 0 }, caller);
}

/** @param {Launch} launch */
function inject(launch) {
  announce(launch);
  if (!launch.folder) return;
  const isModern = launch.version[0] >= FIRST_MODERN;
  editOptions((options) => [...withoutOptions(options, SWITCHES, VALUED), ...OVERRIDES, ...(isModern ? [] : CLASSIC_OVERRIDES)]);
  if (isModern) dropCoverageLoader();
  else whenRootIsMade(liftFileLimits);
}

/** @param {Launch} launch */
function join(launch) {
  const isTestFile = launch.folder && launch.pid === process.ppid && process.env.TAP_CHILD_ID;
  if (!isTestFile) return;
  if (!wantsFile(mainScript())) process.exit(0);
  const { adapt, noteTestFile } = require('./adapter.js');
  noteTestFile();
  whenRootIsMade((root, era) => adapt(root, require(era)));
  // What the `esm` package loads goes unseen, and version 14 uses it by default.
  if (process.execArgv.some((word) => word.endsWith('/esm/esm.js'))) require(launch.folder);
}

/** @param {(installation: import('../../launch.js').Installation) => void} take */
function watch(take) {
  if (!runsOwnScript()) return;
  whenRootIsMade((root, era) => {
    if (currentLaunch()) return;
    take(NO_COMMAND);
    const { adapt, noteTestFile } = require('./adapter.js');
    noteTestFile();
    adapt(root, require(era));
  });
}

/** @type {import('../../launch.js').Runner} */
module.exports = { name: 'tap', recognise: byScript(/^(.*\/tap)\/(bin\/run\.js|dist\/esm\/run\.mjs)$/, OLDEST), inject, join, watch };
