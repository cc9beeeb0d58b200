// The entry point. No call depends on an earlier one, and all that goes in or out is JSON.

/**
 * @typedef {object} Trace
 * @property {Variable[]} variables those that the decisions and links use
 * @property {string[]} links terms that tie the views of a string together
 * @property {Decision[]} decisions those that the input had a say in, in order and without repeats
 * @property {SiteCount[]} sites all that were reached
 * @property {number} path a hash of the sides taken, concrete ones too
 * @property {boolean} threw
 * @property {boolean} truncated whether decisions were dropped, or the run was cut short
 */

var MAX_BRANCHES = 50000;

/**
 * Runs the program with symbolic arguments. Returns or throws what it would without.
 * @param {any[]} input
 * @param {number} branches past so many, each further one throws
 */
function execute(input, branches) {
  run = newRun(branches);
  var entry = $program(hooks);
  symbolize(input, [], 'input');
  var args = input.map(function (_, index) {
    return load(input, index);
  });
  return concrete(call(entry, undefined, undefined, args));
}

/**
 * @param {any[]} input
 * @returns {Trace}
 */
function trace(input) {
  var threw = false;
  try {
    execute(input, MAX_BRANCHES);
  } catch (error) {
    threw = true;
  }
  /** @type {Record<string, boolean>} */
  var used = {};
  addVariables(used, Object.keys(run.known).join(' '));
  var links = linkViews(used);
  return {
    variables: run.variables.filter(function (variable) {
      return used[variable.name];
    }),
    links: links,
    decisions: run.decisions,
    sites: Object.values(run.sites),
    path: run.path,
    threw: threw,
    truncated: run.truncated || run.branchesLeft < 0,
  };
}

/**
 * - `'execute', input`: the program's own result, to check the rewriting.
 * - `'trace', input`: a `Trace`.
 * - `'pose', trace, index`: the queries that flip that decision.
 * - `'rebuild', input, variables, model`: the new input. The model is a map, or the solver's answer as text.
 * @param {string} command
 * @param {any} a
 * @param {any} b
 * @param {any} c
 */
function tracer(command, a, b, c) {
  if (command === 'execute') return execute(a, Infinity);
  if (command === 'trace') return trace(a);
  if (command === 'pose') return pose(a, b);
  return rebuild(a, b, typeof c === 'string' ? readModel(c) : c);
}
