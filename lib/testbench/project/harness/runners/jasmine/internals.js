// Reaches the classes behind Jasmine's specs, which each version hides better than the last.
'use strict';
const { createRequire } = require('node:module');

/**
 * @typedef {{fn: Function, type?: string}} Step A hook, a body, or a deed of Jasmine's own.
 * @typedef {{befores: Step[], afters: Step[]}} EachHooks
 * @typedef {{parentSuite?: Suite, beforeAllFns: Step[]}} Suite
 *
 * @typedef {object} Spec
 * @property {Step} queueableFn Its body.
 * @property {boolean} markedPending
 * @property {() => EachHooks} beforeAndAfterFns
 * @property {() => object} userContext Makes a new `this`.
 * @property {() => string} getFullName
 * @property {() => void} pend
 * @property {() => string} [status]
 *
 * @typedef {object} Queue The steps of a spec, of a suite, or of telling the reporters.
 * @property {Step[]} queueableFns
 * @property {Step[]} [cleanupFns] The last steps, in version 3.
 * @property {boolean} [isLeaf] Whether it is a spec's.
 * @property {(error?: unknown) => void} onComplete
 *
 * @typedef {object} Core
 * @property {Record<string, any>} classes
 * @property {any} env
 * @property {number} version
 */

/** Gives the last object on which `action` sets a property. @param {string} key @param {() => void} action @returns {object | undefined} */
function catchOwnerOf(key, action) {
  let owner;
  Object.defineProperty(Object.prototype, key, {
    configurable: true,
    set(value) {
      owner = Object.defineProperty(this, key, { value, configurable: true, enumerable: true, writable: true });
    },
  });
  try {
    action();
  } finally {
    Reflect.deleteProperty(Object.prototype, key);
  }
  return owner;
}

/**
 * Calls `patch` before the project's first file loads.
 * @param {import('../../launch.js').Installation} installation @param {(core: Core, runner: any, configFile?: string) => void} patch
 */
function patchCore({ folder, version: [version] }, patch) {
  const requireFromJasmine = createRequire(`${folder}/package.json`);
  // From version 7, nothing public leads to the classes.
  const hidden = version >= 7 ? catchOwnerOf('QueueRunner', () => requireFromJasmine('jasmine-core')) : undefined;
  const { prototype } = requireFromJasmine('./lib/jasmine.js');
  const { loadConfigFile } = prototype;
  prototype.loadConfigFile = function (/** @type {string | undefined} */ path) {
    patch({ classes: hidden ?? this.jasmine.private ?? this.jasmine, env: this.env, version }, this, path);
    return loadConfigFile.call(this, path);
  };
}

module.exports = { patchCore };
