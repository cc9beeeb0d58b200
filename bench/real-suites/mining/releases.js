// A package's patch releases, each with the release before it, and what the two differ in.
'use strict';
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { releaseOf } = require('../unpack');

/** @typedef {{package: string, faulty: string, fixed: string}} Pair */

const SCRIPT = /(?<!\.d|-d|\.min|\.tst|\.stories|\.bench|\.config)\.[cm]?[jt]sx?$/;
const TEST = /(^|\/)(tests?|__tests__|specs?)\/|[.-](test|spec)\.\w+$|^tests?\.\w+$/;
const OUTPUT_OR_EXAMPLE = /(^|\/)(dist|build|umd|esm|cjs|coverage|examples?|bench(marks?)?|docs?|scripts|node_modules|\.\w+)([-.]\w+)*\//;

const isTypeScript = (name) => /\.[cm]?tsx?$/.test(name);

/** By semantic versioning, a patch release only fixes bugs. @param {string} name @returns {Pair[]} the newest first */
function patchReleasesOf(name) {
  const versions = [JSON.parse(execFileSync('npm', ['view', name, 'versions', '--json'], { encoding: 'utf8' }))].flat(2)
    .filter((version) => /^\d+\.\d+\.\d+$/.test(version))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
  const seriesOf = (version = '') => version.replace(/\d+$/, '');
  return versions.flatMap((fixed, i) => (seriesOf(fixed) === seriesOf(versions[i + 1]) ? { package: name, faulty: versions[i + 1], fixed } : []));
}

/** The files of one release that people wrote. If its tests are TypeScript, its JavaScript is taken to be compiled. */
class Release {
  /** @param {string} root @param {string} name of a package @param {string} version */
  constructor(root, name, version) {
    this.folder = releaseOf(root, { package: name }, version);
    /** @type {string[]} */
    this.files = fs.readdirSync(this.folder, { recursive: true }).filter((file) => fs.statSync(path.join(this.folder, file)).isFile()).sort();
    const scripts = this.files.filter((file) => SCRIPT.test(file) && !OUTPUT_OR_EXAMPLE.test(file));
    this.isTypeScript = scripts.some((file) => TEST.test(file) && isTypeScript(file) && /\b(it|test)\(/.test(this.read(file)));
    const written = scripts.filter((file) => isTypeScript(file) === this.isTypeScript);
    this.sources = written.filter((file) => !TEST.test(file));
    this.tests = written.filter((file) => TEST.test(file) && /(?<![.\w])(t\.|tap\.)?(it|test|tape|describe)(\.each)?\s*\(/.test(this.read(file)));
    this.manifest = JSON.parse(this.read('package.json'));
  }

  /** @param {string} file @returns {string} empty if there is no such file */
  read(file) {
    return this.files.includes(file) ? fs.readFileSync(path.join(this.folder, file), 'utf8') : '';
  }
}

module.exports = { Release, isTypeScript, patchReleasesOf };
