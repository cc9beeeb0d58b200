// Scratch space.
'use strict';
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

/** A folder that lasts until the process ends. */
function temporaryFolder() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'mbfl-bench-'));
  process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

module.exports = { temporaryFolder };
