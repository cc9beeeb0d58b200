// Processes, and systems that are set up in other ways.
'use strict';
const assert = require('node:assert');
const { spawn } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { until } = require('../stress/processes.js');
const { CASE, NODE_TEST, assertFinds } = require('../stress/samples.js');
const { assertEnds } = require('../stress/scratch.js');
const { ONE_RUN, assertNotices, runSuite, sampleWith } = require('./support.js');

/** Starts mbfl after `script`, in namespaces of the scenario's own, so that the script changes nothing else. */
const after = (script) => ({ shell: `exec unshare --map-root-user --mount sh -ec '${script}; exec "$@"' sh "$@"` });
const DENIED = after('echo 0 >/proc/sys/user/max_user_namespaces');
const SANDBOXED = { sandboxed: true };

module.exports = (scenario) => {
  scenario('namespaces are denied', SANDBOXED, async (scratch) => {
    scratch.write({ ...CASE, ...sampleWith('') });
    const report = await runSuite(scratch, [], DENIED);
    assertFinds(report);
    assertNotices(report, /no sandbox \(cannot make a user namespace: Operation not permitted\), so the tests run in copies/);
    assertEnds(await scratch.run(['suite', '--no-host-network', ...NODE_TEST], DENIED), 2, /--no-host-network needs a sandbox/);
    assertEnds(await scratch.run(['run', 'price.js', '--engine', 'node'], DENIED), 0, /Program: 50/);
  });

  scenario('file systems are mounted in the project and beside it', SANDBOXED, async (scratch) => {
    scratch.environment.DEEP = path.join(scratch.root, 'disk/deep');
    scratch.write({ ...sampleWith(`test('writes', () => shell('cat volume/file && touch volume/new new "$DEEP/new"'));
      test('makes folders', () => fs.mkdirSync(process.env.DEEP + '-too/a/b', { recursive: true }));`), 'volume/hidden': '', '../disk/hidden': '' });
    const mounting = after('mount -t tmpfs none volume; touch volume/file; mount -t tmpfs none ../disk; mkdir "$DEEP" "$DEEP-too"');
    const report = await runSuite(scratch, [], mounting);
    assertFinds(report);
    assertNotices(report);
  });

  scenario("the project is another user's", { sandboxed: true, eachUser: true }, async (scratch) => {
    scratch.write({ ...sampleWith("test('writes', () => fs.writeFileSync('out/result', ''));"), 'out/result': '' });
    await runSuite(scratch, ONE_RUN, { keepsOwner: true });
  });

  scenario("tests cannot signal the host's processes", SANDBOXED, async (scratch) => {
    const victim = spawn('sleep', ['600'], { stdio: 'ignore' });
    try {
      scratch.write(sampleWith(`test('finds none', () => assert.throws(() => process.kill(${victim.pid}, 0), { code: 'ESRCH' }));`));
      await runSuite(scratch, ONE_RUN);
    } finally {
      victim.kill();
    }
  });

  scenario('not even a daemon outlives kill -9', { sandboxed: true, eachUser: true }, async (scratch) => {
    scratch.write(sampleWith("shell('setsid sleep 600 >/dev/null 2>&1 & sleep 601');"));
    const meanwhile = async (child) => {
      await until('the daemon runs', () => scratch.processes().some(({ command }) => command.startsWith('sleep 600')));
      child.kill('SIGKILL');
    };
    assertEnds(await scratch.run(['suite', ...NODE_TEST], { meanwhile }), 'SIGKILL');
  });

  scenario('cleaning up after kill -9 leaves packages as they are', { sandboxed: false }, async (scratch, { options }) => {
    scratch.write({ ...sampleWith("shell('sleep 600');"), 'node_modules/a/package.json': '{}' });
    const meanwhile = (child) => scratch.processLike(/^sleep 600/, child).then(() => child.kill('SIGKILL'));
    assertEnds(await scratch.run(['suite', ...options, ...NODE_TEST], { meanwhile }), 'SIGKILL');
  });

  scenario("the Node.js engine's workers", { sandboxed: true, eachUser: true }, async (scratch) => {
    const program = "module.exports = () => ['net', 'pid', 'mnt'].map((kind) => require('fs').readlinkSync(`/proc/self/ns/${kind}`));";
    scratch.write({ 'f.js': program, 'f.oracle.js': program, 'f.input.json': '[]' });
    const { program: output } = await scratch.report(['run', 'f.js', '--engine', 'node']);
    for (const kind of ['net', 'pid', 'mnt']) assert.ok(output.includes(`${kind}:[`) && !output.includes(fs.readlinkSync(`/proc/self/ns/${kind}`)), output);
  });
};
