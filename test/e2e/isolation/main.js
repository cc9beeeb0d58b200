// What tests and mutants can and cannot reach, with the sandbox and without. Each scenario aims only at files, servers
// and processes that it has set up itself. ISOLATION_ONLY=TEXT keeps those whose names hold that text.
'use strict';
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { runChecks } = require('../reports/tally.js');
const { Scratch } = require('../stress/scratch.js');

const TOPICS = ['files', 'network', 'systems'];
const NOBODY = 65534;

const hasNamespaces = spawnSync('unshare', ['--map-root-user', '--mount', '--net', 'true']).status === 0;
const MODES = [{ name: 'in copies', options: ['--no-sandbox'], isSandboxed: false }];
if (hasNamespaces) MODES.push({ name: 'in the sandbox', options: [], isSandboxed: true });
else console.log('This system denies user namespaces, so the sandbox is not tested.');

runChecks(async ({ cli, folder, tally }) => {
  // An ordinary user may not be able to reach the build folder.
  const ownCli = path.join(folder, 'mbfl-cli');
  fs.copyFileSync(cli, ownCli);
  fs.chmodSync(folder, 0o755);
  const canSwitch = process.getuid() === 0 && spawnSync('node', ['--version'], { uid: NOBODY, gid: NOBODY }).status === 0;

  const scenarios = [];
  /** `action` gets a `Scratch` and a mode. `sandboxed` picks one mode, and `eachUser` adds an ordinary user to root. */
  const scenario = (name, { sandboxed, eachUser }, action) => {
    for (const mode of MODES.filter(({ isSandboxed }) => isSandboxed === (sandboxed ?? isSandboxed))) {
      scenarios.push({ name: `${name}, ${mode.name}`, mode, action });
      if (eachUser && canSwitch) scenarios.push({ name: `${name}, ${mode.name}, as an ordinary user`, mode, action, user: NOBODY });
    }
  };
  for (const topic of TOPICS) require(`./${topic}.js`)(scenario);
  for (const { name, mode, action, user } of scenarios.filter((each) => each.name.includes(process.env.ISOLATION_ONLY ?? ''))) {
    const scratch = new Scratch(ownCli, fs.realpathSync(fs.mkdtempSync(path.join(folder, 'isolation-'))), user);
    scratch.environment.HOME = path.join(scratch.root, 'home');
    fs.mkdirSync(scratch.environment.HOME);
    await tally.attempt(name, () => action(scratch, mode));
  }
});
