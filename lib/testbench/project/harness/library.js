// For runners that a plain script loads as a library.
'use strict';
const Module = require('node:module');
const { mainScript } = require('./launch.js');
const { isOwn, nameOf } = require('./plan.js');

/** Whether this process runs a file of the project. A package's command may be another runner, or may change its own arguments. */
const runsOwnScript = () => mainScript() !== '' && isOwn(nameOf(mainScript()));

/**
 * Calls `use` when the first CommonJS file that matches has loaded, before whatever asked for it goes on.
 * @param {RegExp} files with the package's folder as the first group @param {(exports: any, folder: string) => void} use
 */
function whenLoaded(files, use) {
  const prototype = /** @type {any} */ (Module.prototype);
  const { load } = prototype;
  let isWaiting = true;
  prototype.load = function (/** @type {string} */ path) {
    load.call(this, path);
    const folder = isWaiting && files.exec(path)?.[1];
    if (!folder) return;
    isWaiting = false;
    use(this.exports, folder);
  };
}

module.exports = { runsOwnScript, whenLoaded };
