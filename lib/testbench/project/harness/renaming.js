// The kernel renames nothing from one overlay to another, nor a folder that lies under one. This does what `mv` does then.
'use strict';
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');

const { cpSync, existsSync, lstatSync, rmSync, rmdirSync } = fs;

/** Throws `error` unless a copy can stand in for the rename. @param {any} error @param {any} from @param {any} to */
function moveInstead(error, from, to) {
  if (error.code !== 'EXDEV') throw error;
  if (lstatSync(from).isDirectory() && existsSync(to)) rmdirSync(to);
  cpSync(from, to, { recursive: true, preserveTimestamps: true, verbatimSymlinks: true });
  rmSync(from, { recursive: true });
}

function renameAcrossOverlays() {
  const { rename, renameSync, promises } = fs;
  const { rename: renameLater } = promises;
  fs.renameSync = (from, to) => {
    try {
      renameSync(from, to);
    } catch (error) {
      moveInstead(error, from, to);
    }
  };
  promises.rename = (from, to) => renameLater(from, to).catch((error) => moveInstead(error, from, to));
  /** @type {(from: fs.PathLike, to: fs.PathLike, done: fs.NoParamCallback) => void} */
  const renameThen = (from, to, done) => rename(from, to, typeof done !== 'function' ? done : (error) => {
    try {
      if (error) moveInstead(error, from, to);
    } catch (failure) {
      return done(/** @type {Error} */ (failure));
    }
    return done(null);
  });
  fs.rename = /** @type {any} */ (renameThen);
  syncBuiltinESMExports();
}

module.exports = { renameAcrossOverlays };
