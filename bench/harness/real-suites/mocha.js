// A real suite under Mocha, described as StrykerJS needs it.
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const { parseArgs } = require('node:util');
const { execute } = require('../execute');
const { temporaryFolder } = require('../temporary');
const { siteOf } = require('./cases');

const LIMIT_SECONDS = 120;

/** @param {string[]} args Mocha's @returns {import('../stryker').MochaOptions} */
function optionsOf(args) {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: { ui: { type: 'string', short: 'u' } } });
  return { ...values, ...(positionals.length > 0 && { spec: positionals }) };
}

/** The manifest only counts them, so a plain run finds their names. @param {import('./cases').Site} site @param {string[]} args Mocha's */
async function failingTestsOf({ id, root, variables, tests, failing }, args) {
  const output = path.join(temporaryFolder(), 'results.json');
  const command = ['node_modules/.bin/mocha', ...args, '--reporter', 'json', '--reporter-option', `output=${output}`];
  const { stderr, failure } = await execute(process.execPath, command, LIMIT_SECONDS, root, { variables });
  if (!fs.existsSync(output)) throw new Error(`Mocha did not run ${id}: ${failure} ${stderr}`.trim());
  const { stats, failures } = JSON.parse(fs.readFileSync(output, 'utf8'));
  if (stats.passes !== tests - failing || stats.failures !== failing) {
    throw new Error(`${id} has ${stats.passes} passing and ${stats.failures} failing tests, not ${tests - failing} and ${failing}`);
  }
  return failures.map(({ file, title }) => ({ file: path.relative(fs.realpathSync(root), file), title }));
}

/**
 * @param {import('./cases').RealSuite} suite one whose command is `npx mocha`
 * @returns {Promise<import('./cases').Site & import('../stryker').Subject>}
 */
async function mochaSiteOf(suite) {
  const site = siteOf(suite);
  const args = site.command.slice(2);
  const mutate = [...new Set(site.fault.map(({ file }) => file))];
  return { ...site, mutate, skip: await failingTestsOf(site, args), mochaOptions: optionsOf(args) };
}

module.exports = { mochaSiteOf };
