// Node.js takes NODE_OPTIONS from an `--env-file` only where the variable is not set, and the harness has set it.
'use strict';
const { spawnSync } = require('node:child_process');
const { existsSync, readFileSync } = require('node:fs');
const { parseEnv } = require('node:util');
const { valuesOf } = require('./options.js');

/** If that has kept options from this process, runs it again with them, and ends it. */
function restoreOptionsOfEnvFiles() {
  const { execArgv, argv, env } = process;
  const files = valuesOf(execArgv, /^--env-file(-if-exists)?$/).filter(existsSync);
  if (files.length === 0 || !parseEnv || env.NODE_OPTIONS?.trim() !== env.MBFL_PRELOAD) return;
  const { NODE_OPTIONS: lost } = Object.assign({}, ...files.map((file) => parseEnv(readFileSync(file, 'utf8'))));
  if (!lost?.trim()) return;
  const restored = { ...env, NODE_OPTIONS: `${env.MBFL_PRELOAD} ${lost}` };
  process.exit(spawnSync(process.execPath, [...execArgv, ...argv.slice(1)], { stdio: 'inherit', env: restored }).status ?? 1);
}

module.exports = { restoreOptionsOfEnvFiles };
