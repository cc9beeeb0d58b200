// Chooses real source files from the releases and the installed packages of the real suites.
'use strict';
const { createHash } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');
const { packagesOf, releaseOf } = require('../../real-suites/unpack');
const { FOLDER } = require('../real-suites/cases');

/**
 * @typedef {object} Source
 * @property {string} file
 * @property {string} name its path from its release or from `node_modules`
 * @property {string} language
 */

const WANTED_FILES = 6000;
const MAX_BYTES = 1024 * 1024;
const PLAIN = 'JavaScript';
const LANGUAGES = { '.js': PLAIN, '.cjs': PLAIN, '.mjs': PLAIN, '.jsx': 'JSX', '.ts': 'TypeScript', '.mts': 'TypeScript', '.cts': 'TypeScript', '.tsx': 'TSX' };
const DECLARED_OR_MINIFIED = /\.(d\.[cm]?ts|min\.[cm]?js)$/;

/** These are kept for measuring mbfl independently, so it must not read them, even as dependencies. */
const RESERVED_PACKAGES = [
  '@changesets/assemble-release-plan', '@fastify/cookie', '@fastify/send', '@lezer/markdown', '@tanstack/form-core',
  'chess.js', 'css-to-react-native', 'dot-object', 'dot-prop', 'fast-json-stringify', 'fast-uri', 'filesize',
  'humanize-duration', 'light-my-request', 'lunr', 'marked', 'mqtt-packet', 'negotiator', 'object-path',
  'react-resizable-panels', 'shell-quote', 'yargs-parser',
];

/** @param {string} folder */
const isReserved = (folder) => RESERVED_PACKAGES.some((name) => folder.endsWith(`/node_modules/${name}`));

/** @param {string} file */
const isSource = (file) => path.extname(file) in LANGUAGES && !DECLARED_OR_MINIFIED.test(file) && fs.statSync(file).size <= MAX_BYTES;

/** @param {string} folder @returns {string[]} */
function filesIn(folder) {
  if (isReserved(folder)) return [];
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) return filesIn(file);
    return entry.isFile() && isSource(file) ? [file] : [];
  });
}

/** @param {string} folder @returns {Source[]} */
function sourcesIn(folder) {
  const sourceOf = (file) => ({ file, name: path.relative(path.dirname(folder), file), language: LANGUAGES[path.extname(file)] });
  return filesIn(folder).sort().map(sourceOf);
}

/** Each content once, in the order of their digests: a shuffle that is the same everywhere. @param {Source[]} sources */
function distinct(sources) {
  const byDigest = new Map(sources.map((source) => [createHash('sha256').update(fs.readFileSync(source.file)).digest('hex'), source]));
  return [...byDigest.keys()].sort().map((digest) => byDigest.get(digest));
}

/**
 * All the TypeScript and JSX, and as much plain JavaScript as makes up the number.
 * @param {import('../real-suites/cases').RealSuite[]} suites
 * @returns {Source[]}
 */
function chooseSources(suites) {
  const folders = suites.flatMap((suite) => [releaseOf(FOLDER, suite, suite.faulty), releaseOf(FOLDER, suite, suite.fixed), packagesOf(FOLDER, suite)]);
  const sources = distinct([...new Set(folders)].flatMap(sourcesIn));
  const plain = sources.filter(({ language }) => language === PLAIN);
  const others = sources.filter(({ language }) => language !== PLAIN);
  return [...plain.slice(0, Math.max(0, WANTED_FILES - others.length)), ...others];
}

module.exports = { chooseSources };
