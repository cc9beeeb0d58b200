// What the tests of the runners that take `it` share.
'use strict';
const assert = require('node:assert/strict');
const project = require('../project.js');

/** Line 2 has the fault. */
const SOURCE = 'exports.isAdult = function (age) {\n  return age > 18;\n};\n';
/** `check` fails until the fault is fixed. `mark` leaves a word for the test here to read. */
const PRELUDE = `const assert = require('assert');
const { isAdult } = require('./age.js');
const check = () => assert.deepStrictEqual([17, 18, 19].map((age) => isAdult(age)), [false, true, true]);
${project.MARK}
`;
const SIX_IN_ORDER = "for (const word of 'abcdef') it(word, () => mark(word));\nit('fails', check);";

/** Runs mbfl on the source and those files. It must have nothing to remark. */
async function localize(command, files, options = [], variables = {}) {
  const outcome = await project.localize(command, { 'age.js': SOURCE, ...files }, { options, variables });
  assert.deepEqual([outcome.notes, outcome.report.flakyTests], [[], []]);
  return { ...outcome, isRepaired: outcome.report.confidence === 'repair' && outcome.first === 'age.js:2' };
}

module.exports = { PRELUDE, SIX_IN_ORDER, localize };
