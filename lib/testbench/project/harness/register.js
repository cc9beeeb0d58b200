// Gives each test an id that is the same in every run.
'use strict';
const { log } = require('./log.js');
const { nameOf, plan, wantsFile } = require('./plan.js');

/** @typedef {{id: string, name: string, file: string, isWanted: boolean}} Identity */

const only = plan.only && new Set(plan.only);
const skip = new Set(plan.skip);
const known = new Set(Object.values(plan.known ?? {}).flat());

/** Counts one more. @param {Map<string, number>} counts @param {string} key */
function count(counts, key) {
  const total = (counts.get(key) ?? 0) + 1;
  counts.set(key, total);
  return total;
}

/**
 * Gives a function that identifies tests. Call it for every test of a file, wanted or not, in the order of definition.
 * For a test that is defined only when another runs, pass that one too.
 * @returns {(path: string, name: string, parent?: Identity) => Identity}
 */
function createRegister() {
  /** @type {Map<string, number>} */
  const uses = new Map();
  /** @type {Map<string, number>} */
  const sizes = new Map();
  return (path, name, parent) => {
    const file = nameOf(path);
    const use = count(uses, `${file}::${name}`);
    const byName = use === 1 ? `${file}::${name}` : `${file}::${name}#${use}`;
    // A name may hold a seed or the time, so a new one means the test that stood in its place.
    const list = parent?.id ?? file;
    const byPlace = plan.known?.[list]?.[count(sizes, list) - 1];
    const id = known.has(byName) ? byName : byPlace ?? byName;
    if (!plan.known) log({ event: 'defined', list, test: id });
    return { id, name, file, isWanted: !skip.has(id) && (only ? only.has(id) : wantsFile(path)) };
  };
}

module.exports = { createRegister };
