// Asks the user's check whether an output is right.
'use strict';
const { meter, startMeter } = require('../../../runtime/meter.js');
const { describe, outcomeOf } = require('./outcome.js');

const CHECK_STEPS = 2e6;

/** @type {Map<unknown, string | undefined>} */
const RULINGS = new Map();
RULINGS.set(true, 'passing').set('passing', 'passing').set(false, 'failing').set('failing', 'failing');
RULINGS.set(undefined, undefined).set(null, undefined).set('undefined', undefined);

/**
 * @param {import('./loader.js').Program} check
 * @param {string} input as JSON
 * @param {import('./outcome.js').Outcome} run
 * @returns {Promise<{ruling?: string, checkProblem?: string}>}
 */
async function rule(check, input, run) {
  // The result may hold functions of the program, which must stay the same variant.
  startMeter(CHECK_STEPS, meter.variant);
  const call = (/** @type {Function} */ entry) => entry(JSON.parse(input), run.value, run.threw);
  const answer = await outcomeOf(() => {
    const entry = check.load('plain');
    return typeof entry === 'function' ? call(entry) : entry.then(call);
  });
  if (answer && !answer.threw && RULINGS.has(answer.value)) {
    const ruling = RULINGS.get(answer.value);
    return ruling ? { ruling } : { checkProblem: 'it returns undefined; for a right result it must return true' };
  }
  const { ending, output } = describe(answer);
  if (ending === 'timeout') return { checkProblem: 'it does not finish' };
  if (ending === 'returned') return { checkProblem: `it returns ${output}, not true, false or undefined` };
  if (ending === 'unusable') return { checkProblem: output };
  // A check that is written for results stumbles over an error, which is then no right result.
  if (run.threw || answer?.value?.name === 'AssertionError') return { ruling: 'failing' };
  return { checkProblem: `it throws ${output?.slice('throw: '.length)}` };
}

module.exports = { rule };
