// Listens in as a worker talks to AVA's own process, and loads the adapter before the worker gets its file.
'use strict';
const { existsSync } = require('node:fs');
const { resolve } = require('node:path');
// Taken now, as tests may fake it.
const { setTimeout } = require('node:timers');
const { adapt, hasStarted } = require('./adapter.js');
const { importFromAva } = require('./internals.js');
const { valuesOf } = require('../../options.js');
const { noteBroken, noteFile } = require('../../recorder.js');

/** @typedef {import('./internals.js').Options} Options */
/** @typedef {{ava?: {type: string, options: Options, err?: unknown}}} Message */

const LINGER_MILLISECONDS = 100;
const { exit } = process;

/** @param {Options} options */
function noteFiles({ file, projectDir, require: required }) {
  const names = [...required.map((entry) => (Array.isArray(entry) ? entry[0] : entry)), ...valuesOf(process.execArgv, /^(-r|--require|--import)$/)];
  const paths = names.map((name) => resolve(projectDir, name)).flatMap((path) => [path, `${path}.js`]);
  [file, ...paths.filter(existsSync)].forEach(noteFile);
}

function join() {
  const send = /** @type {(...args: unknown[]) => boolean} */ (process.send).bind(process);
  let file = '';

  async function listen() {
    const [Runner, Runnable] = await Promise.all(['runner.js', 'test.js'].map(importFromAva));
    process.prependListener('message', (message) => {
      const { ava } = /** @type {Message} */ (message);
      // With AVA's time limit off, nothing else would end a worker that its tests hold open.
      if (ava?.type === 'free-worker') setTimeout(exit, LINGER_MILLISECONDS).unref();
      if (ava?.type !== 'options') return;
      ({ file } = ava.options);
      if (ava.options.threadFolder) process.chdir(ava.options.threadFolder);
      noteFiles(ava.options);
      adapt(Runner.prototype, Runnable.prototype, ava.options);
    });
  }

  process.send = (/** @type {Message} */ message, /** @type {unknown[]} */ ...rest) => {
    if (message?.ava?.type === 'uncaught-exception' && !hasStarted()) noteBroken(file, message.ava.err);
    if (message?.ava?.type !== 'ready-for-options') return send(message, ...rest);
    void listen().then(() => send(message, ...rest));
    return true;
  };
}

module.exports = { join };
