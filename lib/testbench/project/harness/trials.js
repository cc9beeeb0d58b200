// Tries mutants on a test. Unmutated controls between them show that no mutant has left damage behind.
'use strict';
const { NO_FAILURE, describeFailure } = require('./failure.js');
const { endRun } = require('./launch.js');
const { log, readTriedTests } = require('./log.js');
const { takeWatched } = require('./metering.js');
const { serveOrders } = require('./orders.js');
const { plan } = require('./plan.js');
const { withReplays } = require('./shield.js');

/** @typedef {import('./shield.js').AttemptType} Attempt */
/** @typedef {InstanceType<typeof Trial>} TrialType */

/** Replays after a bad control, in which a flaky test has time to pass and then fail again. */
const RETRIES = 8;

/** @type {Set<string> | undefined} */
let untried;

class Trial {
  /** @type {import('./failure.js').Failure | undefined} Of the first control. */
  usual;

  /** @param {import('./plan.js').Trial} terms @param {import('./shield.js').Play} play */
  constructor(terms, play) {
    this.terms = terms;
    this.passes = terms.passes;
    this.play = (/** @type {number} */ variant) => play(variant, terms);
  }

  /** Several may follow each other, and the host takes a long silence for a hang. */
  #playUnmutated() {
    log({ event: 'alive' });
    return this.play(0);
  }

  /** Whether an unmutated replay still ends as it should. */
  async #endsAsUsual() {
    const { passes, exact, signature } = this.terms;
    const { failed, error } = await this.#playUnmutated();
    const failure = failed ? describeFailure(error) : NO_FAILURE;
    takeWatched();
    this.usual ??= failure;
    return failed !== passes && (!exact || failure.output === this.usual.output) && (!signature || failure.signature === signature);
  }

  /** @param {boolean} [mayRecover] whether damage that the test gets over counts as none */
  async control(mayRecover = false) {
    const good = (await this.#endsAsUsual()) || (mayRecover && (await this.hasRecovered()));
    log({ event: 'control', good, flaky: !good && this.passes && this.terms.isLive && (await this.#failsByChance()) });
    return good;
  }

  /** After a bad control. One whole run of the test often clears what a mutant has left, such as a half-filled buffer. */
  async hasRecovered() {
    return (await this.#endsAsUsual()) && this.#endsAsUsual();
  }

  /** A failure may be a mutant's doing, but not one that follows a pass with no mutant between them. */
  async #failsByChance() {
    for (let i = 0, hasPassed = false; i < RETRIES; i++) {
      const { failed, wasLate } = await this.#playUnmutated();
      if (wasLate || (failed && hasPassed)) return !wasLate;
      hasPassed ||= !failed;
    }
    return false;
  }

  /** Its output, if it ends as the first control did. Only the places in its stack may differ. @param {Attempt} attempt */
  outputIfUsual({ failed, error }) {
    const { output, signature } = failed ? describeFailure(error) : NO_FAILURE;
    const steadyPartOf = (text = '') => (this.terms.exact ? text : text.split(':', 1)[0]);
    return failed !== this.passes && steadyPartOf(signature) === steadyPartOf(this.usual?.signature) ? output : undefined;
  }

  /** A letter of `Outcome::Kind`, and the actual value if that is news. @param {Attempt} attempt @param {string} [usualOutput] */
  verdictOn({ failed, error, ranOut, wasLate, isStuck }, usualOutput = this.usual?.output) {
    if (ranOut || wasLate) return [ranOut || isStuck ? 't' : 'l'];
    if (!failed) return ['p'];
    if (this.passes) return ['f'];
    const { output, actual, reached } = describeFailure(error);
    const before = this.usual?.reached;
    const hasAdvanced = reached && before && reached.file === before.file && reached.line > before.line;
    return output === usualOutput ? ['s'] : [hasAdvanced ? 'a' : 'f', actual];
  }

  /** Those that are compiled in. False if a control has failed. */
  async tryVariants() {
    const { variants } = this.terms;
    for (const [index, variant] of variants.entries()) {
      const verdict = this.verdictOn(await this.play(variant));
      const { broken } = takeWatched();
      log(broken ? [variant, verdict[0], '', broken] : [variant, ...verdict]);
      const isDue = (index + 1) % plan.controlEvery === 0 || index + 1 === variants.length;
      // With a control after each, no mutant has run on the damaged state.
      if (isDue && !(await this.control(plan.controlEvery === 1))) return false;
    }
    return true;
  }

  /** False if the process is of no more use. */
  async run() {
    if (!(await this.control())) return this.terms.isLive;
    return this.terms.isLive ? serveOrders(this) : this.tryVariants();
  }
}

/** Ends the whole run if this was its last trial. @param {string} id @param {import('./shield.js').Replayable} test */
async function runTrial(id, test) {
  if (!untried) {
    const tried = new Set(readTriedTests());
    untried = new Set(Object.keys(plan.trials).filter((each) => !tried.has(each)));
  }
  if (!untried.delete(id)) return;
  log({ event: 'trial', test: id });
  await withReplays(test, async (play) => (await new Trial(plan.trials[id], play).run()) || endRun());
  if (untried.size > 0) return;
  log({ event: 'done' });
  endRun();
}

module.exports = { runTrial };
