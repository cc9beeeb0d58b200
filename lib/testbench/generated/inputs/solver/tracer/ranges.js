// What the decisions so far say about single variables. Most tests of a length, a character or a command's name follow
// from an earlier one, and dropping those spares the solver a query that has no solution.

/** @typedef {{low: number, high: number, fixed: boolean}} Range */

/** @type {Record<string, string>} */
var COMPLEMENTS = { '<': '>=', '<=': '>', '>': '<=', '>=': '<', '=': 'distinct' };

/** @param {string} name */
function rangeOf(name) {
  return run.ranges[name] || (run.ranges[name] = { low: -Infinity, high: Infinity, fixed: false });
}

/**
 * Takes note of a term that holds.
 * @param {string} term
 * @returns {boolean} false if it says nothing new
 */
function narrows(term) {
  var isSettled = variablesIn(term).every(function (name) {
    return rangeOf(name).fixed;
  });
  if (isSettled) return false;
  var match = /^(\(not )?\(([<>=]+) \$(\d+) (\d+|"[^"]*")\)+$/.exec(term);
  if (!match) return true;
  var relation = match[1] ? COMPLEMENTS[match[2]] : match[2];
  var range = rangeOf('$' + match[3]);
  range.fixed = relation === '=';
  return range.fixed || run.variables[Number(match[3])].sort !== 'Int' || tighten(range, relation, Number(match[4]));
}

/** @param {Range} range of an integer @param {string} relation @param {number} bound */
function tighten(range, relation, bound) {
  if (relation === 'distinct') return range.low <= bound && bound <= range.high;
  var low = relation === '>' ? bound + 1 : relation === '>=' ? bound : -Infinity;
  var high = relation === '<' ? bound - 1 : relation === '<=' ? bound : Infinity;
  if (low <= range.low && high >= range.high) return false;
  range.low = Math.max(range.low, low);
  range.high = Math.min(range.high, high);
  return true;
}
