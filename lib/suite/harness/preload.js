// Runs first in every Node.js process of the test command: installs the meter, and an adapter if the process is a runner.
'use strict';
const { readdirSync } = require('node:fs');
const vm = require('node:vm');
const { MessagePort, isMainThread } = require('node:worker_threads');

/** Without a runner, the whole process is the unit. */
function logProcess() {
  const { readStretch, takeCounts } = require('./meter.js');
  const { takeObservations } = require('../../engine/node/worker/observer.js');
  const counts = takeCounts();
  if (counts.length > 0) require('./log.js').log({ event: 'process', counts, steps: readStretch().steps, seen: takeObservations() });
}

/** A pool ends its threads without warning, but only after it has heard from them. */
function logBeforeMessages() {
  const { postMessage } = MessagePort.prototype;
  MessagePort.prototype.postMessage = function (/** @type {Parameters<typeof postMessage>} */ ...args) {
    logProcess();
    postMessage.apply(this, args);
  };
}

/** Jest, for one, runs the project's code in realms of its own making. */
function meterEveryRealm() {
  const { installMeter } = require('./meter.js');
  const { createContext } = vm;
  installMeter(globalThis);
  vm.createContext = (...args) => {
    const context = createContext(...args);
    installMeter(context);
    return context;
  };
}

/** A detached process leaves the group that the host ends, and each replay could start another. */
function logDetached() {
  const prototype = /** @type {any} */ (require('node:child_process').ChildProcess.prototype);
  const { spawn } = prototype;
  prototype.spawn = function (/** @type {{detached?: boolean}} */ options) {
    const result = spawn.call(this, options);
    if (options.detached && this.pid) require('./log.js').log({ event: 'detached', pid: this.pid });
    return result;
  };
}

/** Lets the runner take this process over, if it is a runner's or descends from one. */
function findRunner() {
  const { currentLaunch } = require('./launch.js');
  /** @type {import('./launch.js').Runner[]} */
  const runners = readdirSync(`${__dirname}/runners`).map((folder) => require(`./runners/${folder}/index.js`));
  const inherited = currentLaunch();
  if (inherited) return void runners.find(({ name }) => name === inherited.runner)?.join?.(inherited);
  /** @param {import('./launch.js').Runner} runner @param {import('./launch.js').Installation} installation */
  const take = (runner, installation) => currentLaunch() || runner.inject({ ...installation, runner: runner.name, pid: process.pid });
  for (const runner of runners) {
    const installation = runner.recognise();
    if (installation) return void take(runner, installation);
  }
  for (const runner of runners) runner.watch?.((installation) => take(runner, installation));
}

function start() {
  logDetached();
  meterEveryRealm();
  if (isMainThread) findRunner();
  const { currentLaunch } = require('./launch.js');
  if (currentLaunch()) return;
  process.on('exit', () => currentLaunch() || logProcess());
  if (!isMainThread) logBeforeMessages();
}

if (process.env.MBFL_PLAN) start();
