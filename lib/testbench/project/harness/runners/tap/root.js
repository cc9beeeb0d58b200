// Sorts out what is done to tap's root test. What no test can be blamed for makes one more, which is named for the file.
'use strict';
const { UNEXPLAINED, errorOf } = require('./failures.js');
const { owner } = require('./owner.js');
const recorder = require('../../recorder.js');
const { unreplayable } = require('./replay.js');

/** @typedef {import('./failures.js').Test} Test */

class FileTest {
  /** @type {unknown[]} */
  errors = [];
  hasAsserted = false;
  isFinished = false;
  /** Tap turns an error into an assertion, which is not the file's. */
  isThrowing = false;

  /** @param {Test} root @param {import('./failures.js').Era} era @param {string} path @param {import('../../register.js').Identity} identity */
  constructor(root, era, path, identity) {
    this.root = root;
    this.identity = identity;
    era.listen(root, (passed, message, extra) => this.#hear(passed ? [] : [errorOf(message, extra)]));
    const { threw } = root;
    root.threw = (error, extra, isFromSubtest) => {
      const attempt = owner.getStore()?.attempt;
      if (attempt) return attempt.interrupt(error);
      // That test has had the error. Here it would end the file.
      if (isFromSubtest) return;
      if (this.hasAsserted) this.errors.push(error);
      else recorder.noteBroken(path, error);
      this.isThrowing = true;
      threw.call(root, error, extra);
      this.isThrowing = false;
    };
  }

  /** @param {unknown[]} errors those of one assertion @returns whether tap may hear of it too */
  #hear(errors) {
    const { attempt, fail } = owner.getStore() ?? {};
    if (fail) errors.forEach(fail);
    else if (!this.isThrowing) {
      this.hasAsserted = true;
      this.errors.push(...errors);
    }
    return !attempt;
  }

  /** Reports the test, at most once. Its code has already counted as code outside tests. */
  async finish() {
    if (this.isFinished || !this.identity.isWanted || (!this.hasAsserted && this.errors.length === 0)) return;
    this.isFinished = true;
    if (this.root.results?.failures?.some((/** @type {{tapError?: string}} */ { tapError }) => tapError)) this.errors.push(UNEXPLAINED);
    recorder.beginTest(this.identity);
    await recorder.finishTest(this.identity, recorder.endStretch(this.errors), unreplayable(this.errors.length === 0));
  }
}

module.exports = { FileTest };
