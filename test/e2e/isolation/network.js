// Ports and services.
'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const { createServer } = require('node:net');
const path = require('node:path');
const { assertFinds } = require('../stress/samples.js');
const { ONE_RUN, assertNotices, runSuite, sampleWith } = require('./support.js');

const SHARING = /mutants get the host's network, one job at a time/;
const NO_SANDBOX = /no sandbox/;

/** Runs `action` beside a service that greets its callers. The tests know its port or file as `process.env.SERVICE`. */
async function withService(scratch, { file }, action) {
  const service = { calls: 0 };
  const server = createServer((socket) => {
    service.calls++;
    socket.on('error', () => {}).end('hello');
  });
  await once(file ? server.listen(path.join(scratch.root, file)) : server.listen(0, '127.0.0.1'), 'listening');
  scratch.environment.SERVICE = String(server.address().port ?? server.address());
  try {
    await action(service);
  } finally {
    server.close();
  }
}

/** Leaves the port of a service that has ended in `SERVICE`. */
const pickFreePort = (scratch) => withService(scratch, {}, () => {});

const ASK = `const ask = async () => {
  const { SERVICE } = process.env;
  const socket = require('node:net').connect(SERVICE.startsWith('/') ? SERVICE : { port: SERVICE, host: '127.0.0.1' });
  return require('node:stream/consumers').text(socket);
};`;
const CLIENT = `${ASK} test('asks', async () => assert.equal(await ask(), 'hello'));`;

const CLIENTS = [
  ['hides the error', `${ASK} test('asks', async () => assert.equal(await ask().catch(() => 'none'), 'hello'));`, {}],
  ['calls a socket file', `${ASK} test('asks', async () => assert.equal(await ask().catch(() => 'none'), 'hello'));`, { file: 'socket' }],
  ['is no Node.js', "test('asks', () => assert.equal(shell(`bash -c 'cat </dev/tcp/127.0.0.1/$SERVICE' 2>/dev/null; true`), 'hello'));", {}],
  ['calls while its file loads', "shell(`bash -c 'cat </dev/tcp/127.0.0.1/$SERVICE'`);", {}],
  ['skips its test without it', `${ASK} test('asks', (t) => ask().catch(() => t.skip()));`, {}],
  ['tries for ever', `${ASK} const again = () => ask().catch(() => require('node:timers/promises').setTimeout(100).then(again)); test('asks', again);`, {}],
];

module.exports = (scenario) => {
  scenario('tests listen on a fixed port', {}, async (scratch, { options, isSandboxed }) => {
    await pickFreePort(scratch);
    scratch.write(sampleWith(`test('serves', async () => {
      const server = require('node:net').createServer().listen(Number(process.env.SERVICE), '127.0.0.1');
      await require('node:events').once(server, 'listening');
      server.unref();
    });`));
    const report = await runSuite(scratch, [...options, '--jobs', '2']);
    assertFinds(report);
    assertNotices(report, ...(isSandboxed ? [] : [/fixed address, so one job/, NO_SANDBOX]));
  });

  scenario('tests of two jobs want one lock', { sandboxed: false }, async (scratch, { options }) => {
    scratch.environment.LOCK = path.join(scratch.root, 'lock');
    // The first run does not wait. The next two hold the lock until one of them has met the other.
    scratch.write(sampleWith(`const turn = Number(shell('echo >>"$LOCK.turns"; wc -l <"$LOCK.turns"'));
      const meet = 'until test -e "$LOCK.met"; do sleep 0.02; done';
      let isHeld = true;
      try { shell('mkdir "$LOCK"'); } catch { isHeld = false; shell('touch "$LOCK.met"'); }
      if (isHeld) shell((turn > 1 ? meet + ';' : '') + 'rmdir "$LOCK"');
      test('holds the lock', () => assert.ok(isHeld));`));
    const report = await runSuite(scratch, [...options, '--jobs', '2']);
    assertFinds(report);
    assertNotices(report, NO_SANDBOX, /get in each other's way, so one job/);
  });

  scenario('tests need a service', { sandboxed: true, eachUser: true }, (scratch) => withService(scratch, {}, async () => {
    scratch.write(sampleWith(`${CLIENT} fs.writeFileSync(${JSON.stringify(scratch.path('litter'))}, '');`));
    const report = await runSuite(scratch, ['--jobs', '2']);
    assertFinds(report);
    assertNotices(report, SHARING);
  }));

  for (const [how, client, address] of CLIENTS) {
    scenario(`the service's client ${how}`, { sandboxed: true }, (scratch) => withService(scratch, address, async () => {
      scratch.write(sampleWith(client));
      assertNotices(await runSuite(scratch, ONE_RUN), SHARING);
    }));
  }

  for (const address of [{}, { file: 'socket' }]) {
    scenario(`--no-host-network keeps tests from a ${address.file ?? 'port'}`, { sandboxed: true }, (scratch) => withService(scratch, address, async (service) => {
      scratch.write(sampleWith(CLIENT));
      assertNotices(await runSuite(scratch, ['--no-host-network', ...ONE_RUN], { failing: ['asks', 'ten'] }), /failed to connect/);
      assert.strictEqual(service.calls, 0);
    }));
  }

  scenario('a connection that is meant to fail opens no network', { sandboxed: true }, async (scratch) => {
    await pickFreePort(scratch);
    scratch.write(sampleWith(`${ASK} test('is refused', () => assert.rejects(ask));
      test('varies', () => assert.fail(require('node:crypto').randomUUID()));`));
    assertNotices(await runSuite(scratch, ONE_RUN, { failing: ['ten', 'varies'] }));
  });
};
