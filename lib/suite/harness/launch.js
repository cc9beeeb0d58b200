// Recognises a test runner's process, and tells its descendants about it.
'use strict';
const { existsSync, readFileSync, realpathSync } = require('node:fs');
const { log } = require('./log.js');

/** @typedef {{runner: string, pid: number, folder: string, version: number[]}} Launch The folder is the package's; the version, its major and minor number. */

/** The scripts that start each runner, with its package's folder as the first group, and the oldest version that its adapter fits. */
const RUNNERS = [
  { runner: 'mocha', scripts: /^(.*\/mocha)\/(bin\/_?mocha(\.js)?|lib\/cli\/cli\.c?js)$/, oldest: [4, 0] },
  { runner: 'jest', scripts: /^(.*\/jest(-cli)?)\/bin\/jest\.js$/, oldest: [24, 9] },
  { runner: 'vitest', scripts: /^(.*\/vitest)\/(vitest\.mjs|dist\/cli\.js)$/, oldest: [0, 34] },
];

const { pid } = process;
const kill = process.kill.bind(process);
/** Ends the process without running its `exit` listeners. @type {(code: number) => never} */
const exitAtOnce = /** @type {any} */ (process).reallyExit.bind(process);

/** @type {Launch | undefined} Set in a runner and in all that it starts. */
let launch = process.env.MBFL_LAUNCH ? JSON.parse(process.env.MBFL_LAUNCH) : undefined;

const currentLaunch = () => launch;

/** @param {string} folder a package's @returns {number[]} */
function versionIn(folder) {
  try {
    return JSON.parse(readFileSync(`${folder}/package.json`, 'utf8')).version.split('.', 2).map(Number);
  } catch {
    return [0, 0];
  }
}

/** @returns {Launch | undefined} nothing for a runner that is too old, which leaves the command's exit status to go by */
function recognise() {
  if (process.execArgv.includes('--test')) return { runner: 'node --test', pid, folder: '', version: [] };
  const path = process.argv[1] ?? '';
  const found = /mocha|jest|vitest/.test(path) && [path, `${path}.js`].find(existsSync);
  const script = found ? realpathSync(found) : '';
  for (const { runner, scripts, oldest } of RUNNERS) {
    const folder = scripts.exec(script)?.[1];
    if (!folder) continue;
    const version = versionIn(folder);
    if ((version[0] - oldest[0] || version[1] - oldest[1]) >= 0) return { runner, pid, folder, version };
  }
  return undefined;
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
