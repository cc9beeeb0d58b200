// Tells the host of the uses of sockets that isolation may get in the way of.
'use strict';
const { errorMonitor } = /** @type {any} */ (require('node:events'));
const { Server, Socket } = require('node:net');
const { resolve } = require('node:path');
const { log } = require('./log.js');
const { plan, root } = require('./plan.js');

/** @type {Set<string>} */
const logged = new Set();

/** @param {string} event */
function logOnce(event) {
  if (!logged.has(event)) log({ event });
  logged.add(event);
}

/** @param {any} given the first argument of `listen` or `connect` @returns {{port?: unknown, path?: unknown}} */
function addressIn(given) {
  if (Array.isArray(given)) return addressIn(given[0]);
  if (typeof given === 'object') return given ?? {};
  return typeof given === 'string' && Number.isNaN(Number(given)) ? { path: given } : { port: given };
}

/** Whether it names the same socket in every job. @param {unknown} path */
const isSharedPath = (path) => typeof path === 'string'
  && (path.startsWith('\0') || ![root, plan.temporary].some((folder) => resolve(path).startsWith(`${folder}/`)));

function watchSockets() {
  const { listen } = Server.prototype;
  Server.prototype.listen = function (/** @type {any} */ ...args) {
    const { port, path } = addressIn(args[0]);
    if ((typeof port !== 'function' && Number(port) > 0) || isSharedPath(path)) logOnce('listening');
    return listen.apply(this, args);
  };
  // The kernel counts the failed calls of a port itself.
  const { connect } = Socket.prototype;
  Socket.prototype.connect = function (/** @type {any} */ ...args) {
    if (addressIn(args[0]).path && !this.listenerCount(errorMonitor)) this.once(errorMonitor, noteFailure);
    return connect.apply(this, args);
  };
}

/** @param {NodeJS.ErrnoException} error */
function noteFailure(error) {
  if (error?.syscall === 'connect') logOnce('unreachable');
}

module.exports = { watchSockets };
