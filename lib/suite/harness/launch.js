// Recognises a test runner's process, and tells its descendants about it.
'use strict';
const { existsSync, realpathSync } = require('node:fs');
const { log } = require('./log.js');

/** @typedef {{runner: string, pid: number, script: string}} Launch */

/** The scripts that start each runner. */
const SCRIPTS = Object.entries({
  mocha: /\/mocha\/(bin\/_?mocha(\.js)?|lib\/cli\/cli\.c?js)$/,
  jest: /\/jest(-cli)?\/bin\/jest\.js$/,
  vitest: /\/vitest\/(vitest\.mjs|dist\/cli\.js)$/,
});

const { pid } = process;
const kill = process.kill.bind(process);
/** Ends the process without running its `exit` listeners. @type {(code: number) => never} */
const exitAtOnce = /** @type {any} */ (process).reallyExit.bind(process);

/** @type {Launch | undefined} Set in a runner and in all that it starts. */
let launch = process.env.MBFL_LAUNCH ? JSON.parse(process.env.MBFL_LAUNCH) : undefined;

const currentLaunch = () => launch;

/** @returns {Launch | undefined} */
function recognise() {
  if (process.execArgv.includes('--test')) return { runner: 'node --test', pid, script: '' };
  const path = process.argv[1] ?? '';
  const found = /mocha|jest|vitest/.test(path) && [path, `${path}.js`].find(existsSync);
  const script = found ? realpathSync(found) : '';
  const runner = SCRIPTS.find(([, pattern]) => pattern.test(script))?.[0];
  return runner ? { runner, pid, script } : undefined;
}

/** Logs how to start this runner again. Call before changing the arguments. @param {Launch} recognised */
function announce(recognised) {
  const { execPath, execArgv, argv, env } = process;
  log({ event: 'launch', runner: recognised.runner, arguments: [execPath, ...execArgv, ...argv.slice(1)], folder: process.cwd(), environment: env });
  launch = recognised;
  env.MBFL_LAUNCH = JSON.stringify(launch);
}

/** Ends this process, and the runner if that is another one. */
function endRun() {
  try {
    if (launch && launch.pid !== pid) kill(launch.pid, 'SIGKILL');
  } finally {
    exitAtOnce(0);
  }
}

module.exports = { announce, currentLaunch, endRun, recognise };
