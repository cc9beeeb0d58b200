// What some files of a release import, directly or through its other files.
'use strict';
const { isBuiltin } = require('node:module');
const { posix } = require('node:path');

const IMPORT = /^(?!\s*(?:\/\/|\*|(?:import|export) type )).*?(?:\b(?:require|proxyquire|import)\s*\(|\bfrom|^import)\s*['"]([\w@.][\w@./:-]*)['"]/gm;
const ENDINGS = ['', '.ts', '.tsx', '.js', '.cjs', '.mjs', '.json', '/index.ts', '/index.tsx', '/index.js'];

/** @param {import('./releases').Release} release @returns {string | undefined} the source file that its own name stands for */
function entryOf(release) {
  const candidates = release.isTypeScript ? ['src/index', 'source/index', 'index', 'lib/index'] : [release.manifest.main ?? 'index', 'src/index'];
  return candidates.map((name) => fileFor(release, name)).find(Boolean);
}

/** @param {import('./releases').Release} release @param {string} name */
function fileFor(release, name) {
  const stem = posix.normalize(name).replace(/\/$/, '');
  return [stem.replace(/\.js$/, '.ts'), ...ENDINGS.map((ending) => posix.normalize(stem + ending))].find((file) => release.files.includes(file));
}

/**
 * @param {import('./releases').Release} release @param {string[]} starts
 * @returns {{files: Set<string>, packages: Set<string>}} Node's test runner counts as a package
 */
function importsOf(release, starts) {
  const files = new Set(starts);
  const packages = new Set();
  for (const file of files) {
    for (const [, specifier] of release.read(file).matchAll(IMPORT)) {
      const name = specifier.split('/').slice(0, specifier.startsWith('@') ? 2 : 1).join('/');
      const relative = specifier.startsWith('.') ? posix.join(posix.dirname(file), specifier) : undefined;
      const own = name === release.manifest.name || /^\.\/?$/.test(relative) ? entryOf(release) : relative && fileFor(release, relative);
      if (own) files.add(own);
      else if (!relative && name !== release.manifest.name && (!isBuiltin(specifier) || specifier === 'node:test')) packages.add(name);
    }
  }
  return { files, packages };
}

module.exports = { entryOf, importsOf };
