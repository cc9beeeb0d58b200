// Counts the checks that pass, and runs a script that takes the path of mbfl-cli.
'use strict';
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

class Tally {
  passed = 0;
  failed = 0;

  /** Returns whether `action` ran without throwing. */
  async attempt(name, action) {
    try {
      await action();
      this.passed++;
      return true;
    } catch (error) {
      console.log(`FAILED ${name}\n${error.stack}\n`);
      this.failed++;
      return false;
    }
  }
}

/** Calls `body` with the command line's path, a temporary folder and a tally, then prints the count. */
async function runChecks(body) {
  if (process.argv.length !== 3) {
    console.error(`Usage: node ${path.relative('.', process.argv[1])} PATH_TO_MBFL_CLI`);
    process.exit(2);
  }
  const tally = new Tally();
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'mbfl-reports-'));
  try {
    await body({ cli: path.resolve(process.argv[2]), folder, tally });
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
  console.log(`${tally.passed} passed, ${tally.failed} failed`);
  process.exitCode = tally.failed === 0 ? 0 : 1;
}

module.exports = { runChecks };
