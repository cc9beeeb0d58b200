// Lets a past version of a program read its own files, by leading Node's file-system calls to a mirror of them.
'use strict';
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const { dirname, join, resolve } = require('node:path');
const { fileURLToPath } = require('node:url');

/** @typedef {{folder: string, paths: string[]}} Mirror The folder has each of the paths as the version does, or lacks it. */

const READERS = ['access', 'existsSync', 'lstat', 'open', 'opendir', 'readFile', 'readdir', 'readlink', 'stat'];
const MAX_LINKS = 40;
const { readlinkSync } = fs;

/** @param {string} path @returns {string | undefined} */
function targetOf(path) {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}

/** @param {Mirror} mirror */
function useMirror({ folder, paths }) {
  const mirrored = new Set(paths);
  const placeOf = (/** @type {string} */ path) => (mirrored.has(path) ? folder + path : path);

  /** Follows links as the version has them. @param {string} path @param {boolean} followsLast @returns {string} */
  function withoutLinks(path, followsLast, links = 0) {
    const steps = path.split('/');
    for (let count = 2; count <= steps.length - (followsLast ? 0 : 1) && links < MAX_LINKS; count++) {
      const start = steps.slice(0, count).join('/');
      const target = targetOf(placeOf(start));
      if (target !== undefined) return withoutLinks(join(resolve(dirname(start), target), ...steps.slice(count)), followsLast, links + 1);
    }
    return path;
  }

  /** @param {any} owner @param {string} name */
  function lead(owner, name) {
    const original = owner[name];
    if (!original) return;
    const followsLast = !/^(lstat|readlink)/.test(name);
    owner[name] = (/** @type {unknown} */ file, /** @type {unknown[]} */ ...rest) => {
      const path = file instanceof URL ? fileURLToPath(file) : Buffer.isBuffer(file) ? String(file) : file;
      if (typeof path !== 'string') return original(file, ...rest);
      const place = placeOf(withoutLinks(resolve(path), followsLast));
      return original(place === resolve(path) ? file : place, ...rest);
    };
  }

  for (const name of READERS) {
    lead(fs, name);
    lead(fs, `${name}Sync`);
    lead(fs.promises, name);
  }
  syncBuiltinESMExports();
}

module.exports = { useMirror };
