// Tells which files hold tests, of which tape keeps no record.
'use strict';
const { existsSync } = require('node:fs');
const { join } = require('node:path');
const { framesOf } = require('../../failure.js');
const { mainScript } = require('../../launch.js');
const { valuesOf } = require('../../options.js');
const { root } = require('../../plan.js');
const recorder = require('../../recorder.js');

const STACK_FRAMES = 50;
const noted = new Set();

/** @param {string} path */
function noteOnce(path) {
  if (!noted.has(path)) recorder.noteFile(path);
  noted.add(path);
}

/** The project's file that Node.js had entered last. Helpers that it calls do not count. @param {unknown} stack */
function fileIn(stack) {
  const frame = String(stack).split(/^.*node:internal.*$/m).map(framesOf).find((frames) => frames.length > 0)?.at(-1);
  return frame && join(root, frame.file);
}

/** The file that is defining a test now. */
function definingFile() {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = STACK_FRAMES;
  const path = fileIn(new Error().stack) ?? mainScript();
  Error.stackTraceLimit = stackTraceLimit;
  noteOnce(path);
  return path;
}

function noteSetUpFiles() {
  const names = valuesOf([...process.execArgv, ...process.argv], /^(-r|--require|--import)$/);
  [mainScript(), ...names.flatMap((name) => [name, `${name}.js`])].filter(existsSync).forEach(noteOnce);
}

/** @param {any} error */
const noteLoadError = (error) => recorder.noteBroken(fileIn(error?.stack) ?? '', error);

module.exports = { definingFile, noteLoadError, noteSetUpFiles };
