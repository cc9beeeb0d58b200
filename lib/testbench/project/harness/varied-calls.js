// Calls a function again with varied arguments, under each variant, and logs digests for the host to compare.
'use strict';
const { meter } = require('../../../runtime/meter.js');
const { copyOf, digestOf, variationsOf } = require('./argument-variation.js');
const { log } = require('./log.js');

/** The first calls are varied, and then ever fewer. */
const SAMPLED_CALLS = new Set([1, 2, 3, 4, 8, 16, 64, 256]);
const VARIATIONS_OF_A_CALL = 32;
const STEPS_OF_A_CALL = 20_000;
/** An error of the engine's shows arguments that the function is not made for. */
const ENGINE_ERROR = /^(Cannot |Invalid |Maximum |The code took)|is not (a |defined|iterable)/;

/** @type {Map<number, number>} */
const callCounts = new Map();

/** @param {Function} body @param {unknown} self @param {unknown[]} args @param {number} variant @returns {number | null} null if it crashes */
function outcomeOf(body, self, args, variant) {
  const [ownSelf, ownArgs] = copyOf(/** @type {const} */ ([self, args]));
  meter.variant = variant;
  meter.fuel = STEPS_OF_A_CALL;
  try {
    return digestOf([body.apply(ownSelf, ownArgs), ownArgs, ownSelf]);
  } catch (error) {
    return ENGINE_ERROR.test(String(Object(error).message)) ? null : digestOf(error);
  }
}

/** @type {typeof meter.vary} */
function vary(index, variants, self, args, body) {
  if (meter.isComparing) return;
  const count = (callCounts.get(index) ?? 0) + 1;
  callCounts.set(index, count);
  if (!SAMPLED_CALLS.has(count)) return;
  const { fuel, variant } = meter;
  meter.isComparing = true;
  try {
    for (const varied of variationsOf(args, VARIATIONS_OF_A_CALL)) {
      // The plain code runs before and after, to show whether the outcome depends on more than the call.
      const [first, ...rest] = [0, ...Array.from({ length: variants + 1 }, (_, i) => i), 0].map((each) => outcomeOf(body, self, varied, each));
      if (first === rest[0] && first === rest.pop()) log({ event: 'varied', function: index, call: digestOf([self, varied]), outcomes: rest });
    }
  } finally {
    Object.assign(meter, { fuel, variant, isComparing: false });
  }
}

module.exports = { vary };
