// Passes the harness on to the processes that this one starts, with the variant that is on.
'use strict';
const { ChildProcess } = require('node:child_process');
const { basename } = require('node:path');
const { log } = require('./log.js');
const { meter } = require('./meter.js');

/** @typedef {{file: string, envPairs?: string[], detached?: boolean}} Options As Node.js hands them to the system. */

const { env } = process;
const { MBFL_PLAN, MBFL_PRELOAD = '' } = env;

/** A test may give its child an environment of its own. @param {Options} options */
function passOn(options) {
  const given = new Map(options.envPairs?.map((pair) => [pair.slice(0, pair.indexOf('=')), pair]));
  if (!given.has('MBFL_PLAN') && options.file !== process.execPath && basename(options.file) !== 'node') return;
  const nodeOptions = given.get('NODE_OPTIONS')?.slice('NODE_OPTIONS='.length) ?? '';
  const ours = {
    MBFL_PLAN,
    MBFL_PRELOAD,
    MBFL_LAUNCH: env.MBFL_LAUNCH,
    MBFL_SCRIPT: env.MBFL_SCRIPT,
    MBFL_VARIANT: meter.isReplaying ? meter.variant : undefined,
    NODE_OPTIONS: nodeOptions.includes(MBFL_PRELOAD) ? nodeOptions : `${MBFL_PRELOAD} ${nodeOptions}`,
  };
  for (const [name, value] of Object.entries(ours)) if (value !== undefined) given.set(name, `${name}=${value}`);
  options.envPairs = [...given.values()];
}

function followChildren() {
  const prototype = /** @type {any} */ (ChildProcess.prototype);
  const { spawn } = prototype;
  prototype.spawn = function (/** @type {Options} */ options) {
    passOn(options);
    const result = spawn.call(this, options);
    // A detached process leaves the group that the host ends, and each replay could start another.
    if (options.detached && this.pid) log({ event: 'detached', pid: this.pid });
    return result;
  };
  // The functions that wait for a child have nothing else in common.
  const binding = /** @type {any} */ (process).binding('spawn_sync');
  const { spawn: spawnAndWait } = binding;
  binding.spawn = (/** @type {Options} */ options) => {
    passOn(options);
    return spawnAndWait.call(binding, options);
  };
}

module.exports = { followChildren };
