// Runs `suite` on the sample project, whose only faulty test is `ten`.
'use strict';
const assert = require('node:assert');
const { NODE_TEST, projectWith } = require('../stress/samples.js');
const { assertEnds } = require('../stress/scratch.js');

const ONE_RUN = ['--technique', 'ochiai'];

/** The sample with more test code, which can use `fs`, `path` and `shell`. */
const sampleWith = (code) => projectWith(`const fs = require('node:fs'), path = require('node:path');
const shell = (script) => require('node:child_process').execSync(script, { encoding: 'utf8', stdio: 'pipe' });
${code}`);

/** Returns the JSON report, and the lines of stderr as `notices`. `failing` are the tests that must be said to fail. */
async function runSuite(scratch, options, { command = NODE_TEST, failing = ['ten'], ...settings } = {}) {
  const result = await scratch.run(['suite', '--format', 'json', '--time-limit', '240', ...options, ...command], settings);
  assertEnds(result, 0);
  const report = JSON.parse(result.stdout);
  const failures = report.groups.flatMap(({ tests }) => tests);
  assert.deepStrictEqual(failures.map(({ name }) => name).sort(), failing, JSON.stringify(failures));
  assert.deepStrictEqual(report.flakyTests ?? [], []);
  return { ...report, notices: result.stderr.split('\n').slice(0, -1) };
}

/** Each notice must match its pattern, and there may be no others. */
function assertNotices({ notices }, ...patterns) {
  assert.strictEqual(notices.length, patterns.length, notices.join('\n'));
  patterns.forEach((pattern, i) => assert.match(notices[i], pattern));
}

module.exports = { ONE_RUN, assertNotices, runSuite, sampleWith };
