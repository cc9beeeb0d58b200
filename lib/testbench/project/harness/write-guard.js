// Where there is no sandbox, keeps Node's file-system calls from changing anything outside the job's own folder.
'use strict';
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const { promisify } = require('node:util');
const { pathFor } = require('./write-policy.js');
const { plan } = require('./plan.js');

/** @typedef {import('./write-policy.js').Use} Use */

/** What each function does with its leading arguments. @type {Record<string, (Use | null)[]>} */
const WRITERS = {
  appendFile: ['change'], chmod: ['change'], chown: ['change'], truncate: ['change'], utimes: ['change'], writeFile: ['change'],
  lchmod: ['change link'], lchown: ['change link'], lutimes: ['change link'],
  mkdir: ['create'], mkdtemp: ['create beside'], mkdtempDisposable: ['create beside'], symlink: [null, 'create'],
  copyFile: ['read', 'change'], link: ['change link', 'create'], rename: ['remove', 'replace'],
  rm: ['remove'], rmdir: ['remove'], unlink: ['remove'],
};
/** These must find what has been diverted. */
const READERS = ['access', 'exists', 'lstat', 'opendir', 'readdir', 'readlink', 'realpath', 'stat'];

const { O_APPEND, O_CREAT, O_RDWR, O_TRUNC, O_WRONLY } = fs.constants;

/** @param {any} flags @returns {Use} */
function useOfFlags(flags) {
  const writes = typeof flags === 'number' ? flags & (O_APPEND | O_CREAT | O_RDWR | O_TRUNC | O_WRONLY) : typeof flags === 'string' && /[wa+]/.test(flags);
  return writes ? 'change' : 'read';
}

/**
 * @param {any} owner @param {string} name @param {(args: any[]) => (Use | null)[]} usesOf
 * @param {(error: unknown, args: any[]) => unknown} fail gives the caller an error as that function would
 */
function guard(owner, name, usesOf, fail) {
  const original = owner[name];
  if (!original) return;
  const { [name]: guarded } = {
    /** @param {any[]} args */
    [name](...args) {
      try {
        usesOf(args).forEach((use, i) => use && i < args.length && (args[i] = pathFor(args[i], use, name.replace(/Sync$/, ''))));
      } catch (error) {
        return fail(error, args);
      }
      return original.apply(this, args);
    },
  };
  if (name === 'exists') Object.assign(guarded, { [promisify.custom]: (/** @type {any} */ path) => new Promise((done) => guarded(path, done)) });
  owner[name] = Object.assign(guarded, original);
}

/** @param {unknown} error */
function raise(error) {
  throw error;
}

/** @param {string} name @param {(args: any[]) => (Use | null)[]} usesOf */
function guardEachForm(name, usesOf) {
  guard(fs, `${name}Sync`, usesOf, raise);
  guard(fs, name, usesOf, (error, args) => (typeof args.at(-1) === 'function' ? process.nextTick(args.at(-1), error) : raise(error)));
  guard(fs.promises, name, usesOf, (error) => Promise.reject(error));
}

/** Has `cp` ask about each file that it writes, which it may do without the other functions. @param {any[]} args @returns {Use[]} */
function usesOfTreeCopy(args) {
  if (typeof args[2] === 'function') args.splice(2, 0, {});
  const { filter = () => true } = args[2] ?? {};
  args[2] = { ...args[2], filter: (/** @type {string} */ from, /** @type {string} */ to) => pathFor(to, 'change', 'cp') === to && filter(from, to) };
  return ['read', 'change'];
}

function guardWrites() {
  for (const [name, uses] of Object.entries(WRITERS)) guardEachForm(name, () => uses);
  guardEachForm('cp', usesOfTreeCopy);
  guardEachForm('open', (args) => [useOfFlags(args[1])]);
  guardEachForm('readFile', (args) => [useOfFlags(args[1]?.flag)]);
  if (plan.guard?.diversion) for (const name of READERS) guardEachForm(name, () => ['read']);
  syncBuiltinESMExports();
}

module.exports = { guardWrites };
