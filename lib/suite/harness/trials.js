// Tries mutants on a test. Unmutated controls between them show that no mutant has left damage behind.
'use strict';
const { NO_FAILURE, describeFailure } = require('./failure.js');
const { endRun } = require('./launch.js');
const { log, readTriedTests } = require('./log.js');
const { takeWatched } = require('./meter.js');
const { plan } = require('./plan.js');
const { withReplays } = require('./shield.js');

/** @typedef {import('./shield.js').AttemptType} Attempt */

/** @type {Set<string> | undefined} */
let untried;

/** @param {import('./plan.js').Trial} trial @param {import('./shield.js').Play} play */
async function tryVariants(trial, play) {
  const { variants, passes, exact } = trial;
  /** @type {string | undefined} */
  let usualOutput;

  async function control() {
    const { failed, error } = await play(0, trial);
    const { output, signature } = failed ? describeFailure(error) : NO_FAILURE;
    takeWatched();
    usualOutput ??= output;
    const good = failed !== passes && (!exact || output === usualOutput) && (!trial.signature || signature === trial.signature);
    log({ event: 'control', good });
    if (!good) endRun();
  }

  /** @param {Attempt} attempt */
  function verdictOn({ failed, error, ranOut, wasLate }) {
    if (ranOut || wasLate) return ['t'];
    if (!failed) return ['p'];
    if (passes) return ['f'];
    const { output, actual } = describeFailure(error);
    return output === usualOutput ? ['s'] : ['f', actual];
  }

  await control();
  for (const [index, variant] of variants.entries()) {
    const verdict = verdictOn(await play(variant, trial));
    const { broken } = takeWatched();
    log(broken ? [variant, verdict[0], '', broken] : [variant, ...verdict]);
    if ((index + 1) % plan.controlEvery === 0 || index + 1 === variants.length) await control();
  }
}

/** Ends the whole run if this was its last trial. @param {string} id @param {import('./shield.js').Replayable} test */
async function runTrial(id, test) {
  const trial = plan.trials[id];
  if (!trial) return;
  if (!untried) {
    const tried = new Set(readTriedTests());
    untried = new Set(Object.keys(plan.trials).filter((each) => !tried.has(each)));
  }
  if (!untried.delete(id)) return;
  log({ event: 'trial', test: id });
  await withReplays(test, (play) => tryVariants(trial, play));
  if (untried.size > 0) return;
  log({ event: 'done' });
  endRun();
}

module.exports = { runTrial };
