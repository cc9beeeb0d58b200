// The npm releases that the benchmark measures on, unpacked into the build folder when they are first needed.
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const { unpack } = require('../real-bugs/unpack');

const FOLDER = path.join(__dirname, '../../build/releases');

/** @param {string} name of a manifest in real-bugs/ @returns {Promise<any[]>} its entries, each with its `folder` */
async function releasesOf(name) {
  const manifest = path.join(__dirname, `../real-bugs/${name}.json`);
  const broken = (await unpack(manifest, FOLDER)).find(({ problems }) => problems.length > 0);
  if (broken) throw new Error(`${broken.id}: ${broken.problems.join('; ')}`);
  return JSON.parse(fs.readFileSync(manifest, 'utf8')).map((item) => ({ ...item, folder: path.join(FOLDER, item.id) }));
}

module.exports = { releasesOf };
