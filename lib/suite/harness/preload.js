// Runs first in every Node.js process of the test command: installs the meter, and an adapter if the process is a runner.
'use strict';
const vm = require('node:vm');
const { MessagePort, isMainThread } = require('node:worker_threads');

/** @type {Record<string, string>} Each exports `inject`. */
const INJECTORS = { mocha: './mocha-launch.js', jest: './jest-launch.js', vitest: './vitest-launch.js', 'node --test': './node-launch.js' };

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

function start() {
  logDetached();
  meterEveryRealm();
  const { currentLaunch, recognise } = require('./launch.js');
  const inherited = currentLaunch();
  if (inherited) {
    const runsTestFile = inherited.runner === 'node --test' && inherited.pid === process.ppid && isMainThread;
    if (runsTestFile) require('./node-adapter.js').adapt();
    return;
  }
  const launch = isMainThread && recognise();
  if (launch) require(INJECTORS[launch.runner]).inject(launch);
  else process.on('exit', logProcess);
  if (!isMainThread) logBeforeMessages();
}

if (process.env.MBFL_PLAN) start();
