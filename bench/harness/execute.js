// Runs a child process to its end.
'use strict';
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { text } = require('node:stream/consumers');

/**
 * @param {string} command
 * @param {string[]} args
 * @param {number} limitSeconds after which the child and its own children are killed
 * @param {string} [cwd]
 * @param {{variables?: Record<string, string>, input?: string, onSpawn?: (pid: number) => void}} [extras]
 *   variables to add to its environment, its stdin, and what to call once it runs
 * @returns {Promise<{stdout: string, stderr: string, failure?: string}>} `failure` says how it ended, unless with status 0
 */
async function execute(command, args, limitSeconds, cwd, { variables, input, onSpawn } = {}) {
  const stdio = [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'];
  const child = spawn(command, args, { cwd, env: { ...process.env, ...variables }, stdio, detached: true });
  await once(child, 'spawn');
  onSpawn?.(child.pid);
  // A child that stops reading early says why by how it ends.
  child.stdin?.on('error', () => {}).end(input);
  const killGroup = () => {
    try {
      process.kill(-child.pid, 'SIGKILL');
    } catch (error) {
      if (error.code !== 'ESRCH') throw error;
    }
  };
  const timer = setTimeout(killGroup, limitSeconds * 1000);
  process.on('exit', killGroup);
  const [stdout, stderr, [status, signal]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  process.off('exit', killGroup);
  clearTimeout(timer);
  return { stdout, stderr, failure: status === 0 ? undefined : signal ? `killed by ${signal}` : `exit status ${status}` };
}

module.exports = { execute };
