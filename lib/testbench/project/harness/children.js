// Passes the harness on to the processes that this one starts, with the variant that is on.
'use strict';
const { ChildProcess } = require('node:child_process');
const { basename } = require('node:path');
const { log } = require('./log.js');
const { meter } = require('./metering.js');
const { plan } = require('./plan.js');

/** @typedef {{file: string, args: string[], envPairs?: string[], detached?: boolean}} Options As Node.js hands them to the system. */

const { env } = process;
const { MBFL_PLAN, MBFL_PRELOAD = '', MBFL_LAUNCH } = env;

/** Whether a child with an environment of its own is to get the harness. On plain code none does, so that any harm shows. @param {Options} options */
function needsHarness({ file, args }) {
  const isConfined = args.some((word) => /^--(experimental-)?permission$/.test(word));
  return plan.instrumented && (file === process.execPath || basename(file) === 'node') && !isConfined;
}

/** @param {Options} options */
function passOn(options) {
  const given = new Map(options.envPairs?.map((pair) => [pair.slice(0, pair.indexOf('=')), pair]));
  const isOwnEnvironment = !given.has('MBFL_PLAN');
  if (isOwnEnvironment && !needsHarness(options)) return;
  const nodeOptions = given.get('NODE_OPTIONS')?.slice('NODE_OPTIONS='.length) ?? '';
  const ours = {
    MBFL_PLAN,
    MBFL_PRELOAD,
    MBFL_LAUNCH: env.MBFL_LAUNCH ?? MBFL_LAUNCH,
    MBFL_OWN_OPTIONS: isOwnEnvironment ? nodeOptions : undefined,
    MBFL_SCRIPT: env.MBFL_SCRIPT,
    MBFL_VARIANT: meter.isReplaying ? meter.variant : undefined,
    NODE_OPTIONS: nodeOptions.includes(MBFL_PRELOAD) ? nodeOptions : `${MBFL_PRELOAD} ${nodeOptions}`,
  };
  for (const [name, value] of Object.entries(ours)) if (value !== undefined) given.set(name, `${name}=${value}`);
  options.envPairs = [...given.values()];
}

/** Gives a test's child the environment that the test chose for it. Call once the harness has read its variables. */
function hideOurVariables() {
  const { MBFL_OWN_OPTIONS } = env;
  if (MBFL_OWN_OPTIONS === undefined || !MBFL_LAUNCH) return;
  for (const name of Object.keys(env)) if (/^(MBFL_|NODE_OPTIONS$)/.test(name)) delete env[name];
  if (MBFL_OWN_OPTIONS) env.NODE_OPTIONS = MBFL_OWN_OPTIONS;
}

/** The functions that wait for a child have nothing else in common. Node.js may warn of this, or forbid it. @returns {any} */
function waitingBinding() {
  const setting = Object.getOwnPropertyDescriptor(process, 'noDeprecation');
  Object.defineProperty(process, 'noDeprecation', { value: true, configurable: true });
  try {
    return /** @type {any} */ (process).binding('spawn_sync');
  } catch {
    return {};
  } finally {
    if (setting) Object.defineProperty(process, 'noDeprecation', setting);
    else Reflect.deleteProperty(process, 'noDeprecation');
  }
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
  const binding = waitingBinding();
  const { spawn: spawnAndWait } = binding;
  binding.spawn = (/** @type {Options} */ options) => {
    passOn(options);
    return spawnAndWait.call(binding, options);
  };
}

module.exports = { followChildren, hideOurVariables };
