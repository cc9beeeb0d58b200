// Installs Mocha, StrykerJS and TypeScript in bench/runners when they are first needed.
'use strict';
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const FOLDER = path.join(__dirname, '../../runners');
const MODULES = path.join(FOLDER, 'node_modules');

/** @returns {string} the `node_modules` that holds them */
function installRunners() {
  const stamp = path.join(MODULES, '.installed');
  const lock = fs.readFileSync(path.join(FOLDER, 'package-lock.json'), 'utf8');
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === lock) return MODULES;
  console.error('installing the npm packages of bench/runners');
  execFileSync('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'], { cwd: FOLDER, stdio: ['ignore', 2, 2] });
  fs.writeFileSync(stamp, lock);
  return MODULES;
}

module.exports = { installRunners };
