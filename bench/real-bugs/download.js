// Fetches a release from npm, and runs none of its scripts.
'use strict';
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

/** @param {string} name of a package @param {string[]} versions @param {string} dir @returns {string[]} the path of each tarball */
function pack(name, versions, dir) {
  const args = ['pack', '--ignore-scripts', '--silent', ...versions.map((version) => `${name}@${version}`)];
  return execFileSync('npm', args, { cwd: dir, encoding: 'utf8' }).trim().split('\n').map((tarball) => path.join(dir, tarball));
}

/** Removes the tarball. @param {string} tarball @param {string} dir an existing folder, which gets its files */
function extract(tarball, dir) {
  execFileSync('tar', ['xzf', tarball, '--strip-components=1', '--no-same-owner'], { cwd: dir, stdio: 'pipe' });
  fs.rmSync(tarball);
}

/** @param {string} name of a package @param {string} version @param {string} dir an existing folder, which gets its files */
const download = (name, version, dir) => extract(pack(name, [version], dir)[0], dir);

module.exports = { download, extract, pack };
