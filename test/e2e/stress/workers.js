// Processes that mbfl has started are killed under it, or stay on.
'use strict';
const assert = require('node:assert');
const { inLongSearch, inOracleCommand, inTestRun, release } = require('./holding.js');
const { busySeconds, killIfAlive, until } = require('./processes.js');
const { CASE, NODE_TEST, assertFinds, projectWith } = require('./samples.js');
const { assertEnds } = require('./scratch.js');

function killing(scratch, held) {
  return {
    async meanwhile() {
      const pid = await held();
      release(scratch);
      killIfAlive(pid);
    },
  };
}

/** Kills the first process like `pattern`, unless mbfl ends before one is seen. */
const killingFirst = (scratch, pattern) => ({
  async meanwhile(child) {
    const found = await scratch.processLike(pattern, child);
    if (found) killIfAlive(found.pid);
  },
});

module.exports = (scenario) => {
  scenario('a busy Node.js worker is killed, and replaced', async (scratch) => {
    const { words } = inLongSearch(scratch, '--engine', 'node', '--jobs', '1');
    const workers = () => scratch.processes().filter(({ command }) => command.startsWith('mbfl-worker')).map(({ pid }) => pid);
    const meanwhile = async (child) => {
      const busy = await until('a worker is busy', () => workers().find((pid) => busySeconds(pid) > 0.7));
      const known = workers();
      killIfAlive(busy);
      await until('another worker starts', () => workers().some((pid) => !known.includes(pid)));
      child.kill('SIGINT');
    };
    assertEnds(await scratch.run(words, { meanwhile }), 130);
  });

  scenario('the solver is killed', async (scratch) => {
    if (!scratch.hasProgram('z3')) return;
    scratch.write(CASE);
    assertEnds(await scratch.run(['explore', 'price.js'], killingFirst(scratch, /z3 -in/)), 0, /branches reached/);
  });

  scenario('an oracle command is killed on the given input', async (scratch) => {
    const { words, held } = inOracleCommand(scratch, 1);
    assertEnds(await scratch.run(words, killing(scratch, held)), 2, /it ended with status 137 before it answered/);
  });

  scenario('an oracle command is killed on a generated input', async (scratch) => {
    const { words, held } = inOracleCommand(scratch, 10);
    assertFinds(await scratch.report(words, killing(scratch, held)));
  });

  for (const [phase, run] of [['in the first run', 1], ['while it tries mutants', 4]]) {
    scenario(`the runner is killed ${phase}`, async (scratch) => {
      const { words, held } = inTestRun(scratch, run);
      assertFinds(await scratch.report(words, killing(scratch, held)));
    });
  }

  scenario('an oracle command leaves a process', async (scratch) => {
    scratch.write(CASE);
    assertEnds(await scratch.run(['run', 'price.js', '--oracle-cmd', 'sleep 600 & echo 43']), 0, /Oracle: 43/);
  });

  scenario('tests leave processes and files, and remove one', async (scratch) => {
    scratch.write(projectWith(`test('untidy', () => {
      const fs = require('node:fs');
      for (const detached of [false, true]) require('node:child_process').spawn('sleep', ['600'], { detached, stdio: 'ignore' }).unref();
      fs.mkdtempSync(require('node:os').tmpdir() + '/litter-');
      fs.writeFileSync('litter.txt', '');
      fs.rmSync('notes.txt', { force: true });
    });`));
    scratch.write({ 'notes.txt': 'Keep this.\n' });
    const report = await scratch.report(['suite', '--technique', 'ochiai', ...NODE_TEST]);
    assert.strictEqual(report.ranking[0].file, 'price.js');
  });
};
