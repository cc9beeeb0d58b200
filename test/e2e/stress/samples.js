// One small faulty program, in the shapes that the commands take. Its fault is the `>` on line 3.
'use strict';
const assert = require('node:assert');

const ENGINES = ['duktape', 'node'];
const FAULTY_LINE = 3;

const FAULTY = `function price(count) {
  var total = count * 5;
  if (count > 10) {
    total = total - 7;
  }
  return total;
}
`;
const corrected = (source) => source.replace('count > 10', 'count >= 10');
const CORRECT = corrected(FAULTY);
const EXPORT = 'module.exports = price;\n';

const CASE = { 'price.js': FAULTY, 'price.oracle.js': CORRECT, 'price.input.json': '[10]\n' };
const GRAMMAR = '{\n  "<start>": ["10", "<digit>"],\n  "<digit>": ["1", "2"]\n}\n';

/** `extra` is code for the end of the test file. */
const testsOf = (file, extra = '') => `const assert = require('node:assert');
const test = require('node:test');
const price = require(${JSON.stringify(`./${file}`)});
test('nine', () => assert.strictEqual(price(9), 45));
test('ten', () => assert.strictEqual(price(10), 43));
test('eleven', () => assert.strictEqual(price(11), 48));
${extra}
`;
const projectWith = (extra) => ({ 'price.js': FAULTY + EXPORT, 'price.test.js': testsOf('price.js', extra) });
const NODE_TEST = ['--', 'node', '--test'];

function assertFinds(report, file = 'price.js', line = FAULTY_LINE) {
  const [top] = report.ranking;
  assert.deepStrictEqual({ file: top.file, line: top.line, hasFix: Boolean(top.fix) }, { file, line, hasFix: true });
}

module.exports = { CASE, CORRECT, ENGINES, EXPORT, FAULTY, FAULTY_LINE, GRAMMAR, NODE_TEST, assertFinds, corrected, projectWith, testsOf };
