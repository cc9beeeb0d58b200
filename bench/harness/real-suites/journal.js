// Saves the result of each real suite as it comes, so that an interrupted run can go on.
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const { FOLDER } = require('./cases');

/** @typedef {import('./cases').RealSuite} RealSuite */
/** @typedef {import('./trial').Trial} Trial */

/** @param {RealSuite} suite */
const entryOf = ({ id }) => path.join(FOLDER, '.results', `${id}.json`);

class Journal {
  #build;

  /** @param {string} build a digest of mbfl-cli */
  constructor(build) {
    this.#build = build;
  }

  /** @param {RealSuite[]} suites */
  forget(suites) {
    for (const suite of suites) fs.rmSync(entryOf(suite), { force: true });
  }

  /**
   * The saved result of this build on this case, or else a new one. A failure stands too: to try only those again
   * would flatter the figures.
   * @param {RealSuite} suite @param {() => Promise<Trial>} run @returns {Promise<Trial>}
   */
  async once(suite, run) {
    const file = entryOf(suite);
    const key = JSON.stringify([this.#build, suite]);
    const saved = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : {};
    if (saved.key === key) return saved.trial;

    const trial = await run();
    const draft = `${file}.draft`;
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(draft, JSON.stringify({ key, trial }));
    fs.renameSync(draft, file);
    return trial;
  }
}

module.exports = { Journal };
