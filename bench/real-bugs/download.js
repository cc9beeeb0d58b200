// Fetches a release from npm, and runs none of its scripts.
'use strict';
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

/** @param {string} name of a package @param {string} version @param {string} dir an existing folder, which gets its files */
function download(name, version, dir) {
  const pack = ['pack', '--ignore-scripts', '--silent', `${name}@${version}`];
  const tarball = execFileSync('npm', pack, { cwd: dir, encoding: 'utf8' }).trim();
  execFileSync('tar', ['xzf', tarball, '--strip-components=1', '--no-same-owner'], { cwd: dir, stdio: 'pipe' });
  fs.rmSync(path.join(dir, tarball));
}

module.exports = { download };
