// Decides where a file-system call goes, where there is no sandbox.
'use strict';
// Taken before they are guarded, and before tests can replace them.
const { accessSync, chmodSync, constants, copyFileSync, existsSync, lstatSync, mkdirSync, readlinkSync, realpathSync, renameSync, statSync } = require('node:fs');
const { basename, dirname, isAbsolute, join } = require('node:path');
const { fileURLToPath } = require('node:url');
const { currentLaunch, mainScript } = require('./launch.js');
const { log } = require('./log.js');
const { plan, root } = require('./plan.js');

/**
 * Of the writes, only `change` follows a link at the end of the path.
 * @typedef {'read' | 'change' | 'change link' | 'create' | 'create beside' | 'replace' | 'remove'} Use
 */

/** The kernel follows no more. */
const MAX_LINKS = 40;
const { writable = [], diversion = '' } = plan.guard ?? {};
const realPath = realpathSync.native;
const cwd = process.cwd.bind(process);
/** Node's functions call each other, and ours. */
let isDeciding = false;
let hasLogged = false;

/** @param {string} path @param {string} folder */
const isWithin = (path, folder) => path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);

/** @param {string} path */
function entryAt(path) {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Where the kernel would come to, though the path's end may not exist. @param {string} path absolute @param {boolean} follows @returns {string} */
function destinationOf(path, follows, links = 0) {
  const parent = dirname(path);
  if (parent === path) return path;
  const here = join(existsSync(parent) ? realPath(parent) : destinationOf(parent, true, links), basename(path));
  if (!(follows || path.endsWith('/')) || links > MAX_LINKS || !entryAt(here)?.isSymbolicLink()) return here;
  const named = readlinkSync(here);
  return destinationOf(isAbsolute(named) ? named : `${dirname(here)}/${named}`, true, links + 1);
}

/** A package's file is a hard link to the original. @param {string} path */
function unshare(path) {
  const entry = entryAt(path);
  if (!entry?.isFile() || entry.nlink === 1 || !isWithin(path, root) || !path.includes('/node_modules/')) return;
  const draft = `${path}.${process.pid}`;
  copyFileSync(path, draft);
  chmodSync(draft, entry.mode);
  renameSync(draft, path);
}

/** Such as /dev/null, or a pipe: writing to it changes no file. @param {string} path */
function isStream(path) {
  const entry = existsSync(path) && statSync(path);
  return entry && (entry.isCharacterDevice() || entry.isFIFO() || entry.isSocket());
}

/** Throws as the call itself would, since a test may expect that. @param {string} path @returns {void} */
const requirePermission = (path) => (existsSync(path) ? accessSync(path, constants.W_OK) : requirePermission(dirname(path)));

/** @param {string} path @param {string} call */
function refusal(path, call) {
  // A package manager does without its log.
  if (!hasLogged && (currentLaunch() || !mainScript() || isWithin(mainScript(), root))) log({ event: 'refused', path });
  hasLogged = true;
  const message = `EROFS: read-only file system, ${call} '${path}' (mbfl keeps tests from writing outside their copy of the project)`;
  return Object.assign(new Error(message), { code: 'EROFS', errno: -30, syscall: call, path });
}

/** The stand-in of a path outside, made ready for that use. @param {string} real @param {Use} use */
function divert(real, use) {
  const substitute = diversion + real;
  if (existsSync(dirname(real))) mkdirSync(dirname(substitute), { recursive: true });
  const isChanged = use === 'change' || use === 'change link';
  if (isChanged && !entryAt(substitute) && entryAt(real)?.isFile()) copyFileSync(real, substitute);
  return substitute;
}

/** @param {string} path absolute @param {Use} use @param {string} call @returns {string | undefined} another path, if the call must go there */
function decide(path, use, call) {
  const real = destinationOf(use === 'create beside' ? `${path}X` : path, use === 'read' || use === 'change');
  if (writable.some((folder) => isWithin(real, folder))) return void (use.startsWith('change') && unshare(real));
  const substitute = diversion && entryAt(diversion + real);
  const original = entryAt(real);
  if (use === 'read') return substitute && !original?.isDirectory() ? diversion + real : undefined;
  const changesNothing = (use === 'create' && original) || (use === 'remove' && !original && !substitute);
  if (changesNothing || (use === 'change' && /^(open|writeFile|appendFile|copyFile)$/.test(call) && isStream(path))) return undefined;
  if (use !== 'remove') requirePermission(real);
  if (!diversion || (use === 'remove' && original)) throw refusal(path, call);
  return use === 'create beside' ? divert(real, use).slice(0, -1) : divert(real, use);
}

/**
 * What a call must get in place of `given`. Throws if the call is refused.
 * @param {any} given a path in any form, or anything else @param {Use} use @param {string} call
 */
function pathFor(given, use, call) {
  if (isDeciding || (use === 'read' && !diversion)) return given;
  const isUrl = typeof given?.href === 'string' && given.protocol === 'file:';
  if (!isUrl && typeof given !== 'string' && !ArrayBuffer.isView(given)) return given;
  const path = isUrl ? fileURLToPath(given.href) : Buffer.from(given).toString();
  if (path.includes('\0') || (path === '' && use !== 'create beside')) return given;
  isDeciding = true;
  try {
    return decide(isAbsolute(path) ? path : `${cwd()}/${path}`, use, call) ?? given;
  } finally {
    isDeciding = false;
  }
}

module.exports = { pathFor };
