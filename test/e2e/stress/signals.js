// Ctrl-C, and the signals of a closed terminal or a cancelled job, in each phase of the work.
'use strict';
const fs = require('node:fs');
const { inLongInference, inLongSearch, inOracleCommand, inTestRun, inTool } = require('./holding.js');
const { until } = require('./processes.js');
const { CASE, ENGINES } = require('./samples.js');
const { assertEnds } = require('./scratch.js');

const INTERRUPTED = 130;
const DETACHED_SERVER = "require('node:child_process').spawn('sleep', ['600'], { detached: true, stdio: 'ignore' }).unref();";

/** After any signal but SIGINT, a suite's temporary folder takes a second to go, so those are shared out. */
const PHASES = [
  ...ENGINES.map((engine) => [`a search on ${engine}`, ['SIGINT', 'SIGTERM'], (scratch) => inLongSearch(scratch, '--engine', engine)]),
  ['inference', ['SIGINT'], inLongInference],
  ["the oracle's first answer", ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGKILL'], (scratch) => inOracleCommand(scratch, 1)],
  ['the making of tests', ['SIGINT', 'SIGTERM'], (scratch) => inOracleCommand(scratch, 10)],
  ['a query to the solver', ['SIGINT', 'SIGHUP'], (scratch) => inTool(scratch, 'z3', ['explore', 'price.js'])],
  ['a call of git', ['SIGINT', 'SIGTERM'], (scratch) => inTool(scratch, 'git', ['localize', 'price.js', '--oracle-rev', 'HEAD'])],
  ["a suite's first run", ['SIGINT', 'SIGHUP'], (scratch) => inTestRun(scratch, 1)],
  ["a suite's mutants", ['SIGINT', 'SIGKILL'], (scratch) => inTestRun(scratch, 4)],
  ['inference from a suite', ['SIGINT'], (scratch) => inTestRun(scratch, 1, { command: 'infer' })],
  ['a test with a detached process', ['SIGINT', 'SIGTERM'], (scratch) => inTestRun(scratch, 1, { before: DETACHED_SERVER })],
];

module.exports = (scenario) => {
  for (const [phase, signals, prepare] of PHASES) {
    for (const signal of signals) {
      scenario(`${signal} during ${phase}`, async (scratch) => {
        const { words, held } = prepare(scratch);
        const result = await scratch.run(words, { meanwhile: (child) => held().then(() => child.kill(signal)) });
        assertEnds(result, signal === 'SIGINT' ? INTERRUPTED : signal);
      });
    }
  }

  scenario('SIGINT while it waits for its input', async (scratch) => {
    scratch.write(CASE);
    const meanwhile = async (child) => {
      await until('it watches for Ctrl-C', () => fs.readdirSync(`/proc/${child.pid}/task`).length > 1);
      child.kill('SIGINT');
    };
    assertEnds(await scratch.run(['localize', 'price.js', '--input', '-'], { meanwhile }), INTERRUPTED);
  });
};
