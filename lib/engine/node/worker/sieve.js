// Evaluates many candidate conditions on recorded calls.
'use strict';
const { Conditions } = require('../../../runtime/contracts.js');
const { revive } = require('../../../runtime/snapshot.js');

/**
 * @param {{contract: import('../../../runtime/contracts.js').Contract, calls: string[]}} task
 * @returns {string[]} for each precondition and then each postcondition, a `1` or a `0` for each call
 */
function sieve({ contract, calls }) {
  const conditions = new Conditions(contract);
  const { length: arity } = contract.parameters;
  const truths = Buffer.alloc((contract.preconditions.length + contract.postconditions.length) * calls.length, '1');
  calls.map(revive).forEach(({ before, after }, call) => {
    const argumentsIn = (/** @type {unknown[]} */ values) => contract.parameters.map((_, index) => values[index + 1]);
    /** @type {Set<number>} */
    const broken = new Set();
    const olds = conditions.enter(before[0], argumentsIn(before), broken);
    conditions.exit(after[0], argumentsIn(after), olds, after[arity + 1], broken);
    for (const index of broken) truths[index * calls.length + call] = 0x30;
  });
  return Array.from({ length: truths.length / calls.length }, (_, index) => truths.toString('latin1', index * calls.length, (index + 1) * calls.length));
}

module.exports = { sieve };
