// A Mocha project of thousands of tests, with one fault in the code that they all reach.
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const { temporaryFolder } = require('../temporary');
const { installRunners } = require('./packages');

/** @typedef {Pick<import('.').Project, 'set' | 'name' | 'root' | 'source' | 'fault' | 'tests'>} LargeProject */

const NAME = 'large';
const MODULES = 40;
const RULES_A_MODULE = 25;
const TEST_FILES = 50;
const TESTS_A_FILE = 100;
const TESTS = TEST_FILES * TESTS_A_FILE;
const TESTS_A_RULE = TESTS / (MODULES * RULES_A_MODULE);

const SOURCE = 'src/shared.js';
const [RIGHT, WRONG] = ['amount >= FREE_FROM', 'amount > FREE_FROM'];
const SHARED = `'use strict';
const FREE_FROM = 500;

function wholeOf(amount) {
  if (!Number.isFinite(amount)) throw new TypeError('the amount must be a number');
  return Math.round(Math.abs(amount));
}

function feeOf(amount) {
  if (${RIGHT}) return 0;
  const steps = Math.floor(amount / 100);
  return 9 - steps;
}

exports.withFee = function (amount) {
  const whole = wholeOf(amount);
  const fee = feeOf(whole);
  return whole + fee;
};
`;

/** @param {number} count */
const range = (count) => [...Array(count).keys()];

/** Each amount below 1,000 comes once in 1,000 tests, and so does the one that the fault gets wrong. @param {number} test */
const amountOf = (test) => (test * 617 + 29) % 1000;

/** Its result grows with the fee, so that no rule hides the fault. @param {number} rule */
const ruleText = (rule) => `
exports.rule${rule} = function (amount, count) {
  let total = withFee(amount) * ${2 + (rule % 7)};
  if (count > ${1 + (rule % 4)}) total += ${10 + (rule % 89)};
  for (let i = 0; i < count; i++) total += i * ${3 + (rule % 11)};
  return total - ${1 + (rule % 53)};
};
`;

/** @param {number} module */
const rulesText = (module) => range(RULES_A_MODULE).map((index) => ruleText(module * RULES_A_MODULE + index)).join('');

/** @returns {Record<string, (amount: number, count: number) => number>} every rule, without the fault */
function correctRules() {
  const rules = {};
  new Function('exports', `${SHARED}const { withFee } = exports;${range(MODULES).map(rulesText).join('')}`)(rules);
  return rules;
}

/** @param {number} file @param {ReturnType<typeof correctRules>} rules */
function testFileText(file, rules) {
  const modules = new Set();
  const cases = range(TESTS_A_FILE).map((index) => {
    const test = file * TESTS_A_FILE + index;
    const rule = Math.floor(test / TESTS_A_RULE);
    const module = `rules${Math.floor(rule / RULES_A_MODULE)}`;
    modules.add(module);
    const args = [amountOf(test), 1 + (test % TESTS_A_RULE)];
    const assertion = `assert.strictEqual(${module}.rule${rule}(${args.join(', ')}), ${rules[`rule${rule}`](...args)});`;
    return `  it('scenario ${test + 1}', () => {\n    ${assertion}\n  });\n`;
  });
  const imports = [...modules].map((module) => `const ${module} = require('../src/${module}');\n`).join('');
  return `'use strict';\nconst assert = require('node:assert');\n${imports}\ndescribe('part ${file}', () => {\n${cases.join('\n')}});\n`;
}

/** Writes it into a temporary folder. @returns {LargeProject} */
function largeProject() {
  const root = temporaryFolder();
  const write = (file, text) => fs.writeFileSync(path.join(root, file), text);
  for (const folder of ['src', 'test']) fs.mkdirSync(path.join(root, folder));
  fs.symlinkSync(installRunners(), path.join(root, 'node_modules'));
  write('package.json', `${JSON.stringify({ name: NAME, private: true, scripts: { test: 'mocha' } }, null, 2)}\n`);
  write(SOURCE, SHARED.replace(RIGHT, WRONG));
  for (const module of range(MODULES)) write(`src/rules${module}.js`, `'use strict';\nconst { withFee } = require('./shared');\n${rulesText(module)}`);
  const rules = correctRules();
  for (const file of range(TEST_FILES)) write(`test/part${file}.test.js`, testFileText(file, rules));
  const line = SHARED.split('\n').findIndex((text) => text.includes(RIGHT)) + 1;
  return { set: 'generated', name: NAME, root, source: SOURCE, fault: [line], tests: TESTS };
}

module.exports = { NAME, TESTS, largeProject };
