// Scratch space.
'use strict';
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

let parent;

/** An empty folder that lasts until the process ends. */
function temporaryFolder() {
  if (!parent) {
    parent = fs.mkdtempSync(path.join(os.tmpdir(), 'mbfl-bench-'));
    process.on('exit', () => fs.rmSync(parent, { recursive: true, force: true }));
  }
  return fs.mkdtempSync(parent + path.sep);
}

module.exports = { temporaryFolder };
