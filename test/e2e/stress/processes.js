// Finds the processes of one scenario, by a mark that they inherit in their environment. It needs Linux's /proc.
'use strict';
const assert = require('node:assert');
const fs = require('node:fs');
const { setTimeout: pause } = require('node:timers/promises');

const MARK = 'STRESS_SCENARIO';
/** Only a guard against hangs: no scenario comes near it. */
const PATIENCE_IN_SECONDS = 60;

/** Empty if the process has ended, or is another user's. */
function readAbout(pid, name) {
  try {
    return fs.readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

function markedProcesses(mark) {
  return fs.readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name) && readAbout(name, 'environ').split('\0').includes(`${MARK}=${mark}`))
    .map((pid) => ({ pid: Number(pid), command: readAbout(pid, 'cmdline').replaceAll('\0', ' ') }));
}

/** The id that we know a process by, from the one that it has in its sandbox. */
const outerId = (mark, innerId) => markedProcesses(mark).find(({ pid }) => new RegExp(`^NSpid:.*\\t${innerId}$`, 'm').test(readAbout(pid, 'status')))?.pid;

/** The processor time that it has had, which load on the machine does not change. */
function busySeconds(pid) {
  const [user, system] = readAbout(pid, 'stat').split(') ').at(-1).split(' ').slice(11, 13).map(Number);
  return (user + system) / 100;
}

function killIfAlive(pid) {
  try {
    process.kill(pid, 'SIGKILL');
  } catch (error) {
    if (error.code !== 'ESRCH') throw error;
  }
}

/** Returns the first truthy result of `condition`, or its last one if the time runs out. */
async function poll(condition, seconds) {
  const end = Date.now() + seconds * 1000;
  for (;;) {
    const result = condition();
    if (result || Date.now() > end) return result;
    await pause(10);
  }
}

async function until(what, condition) {
  return (await poll(condition, PATIENCE_IN_SECONDS)) || assert.fail(`waited in vain until ${what}`);
}

module.exports = { MARK, PATIENCE_IN_SECONDS, busySeconds, killIfAlive, markedProcesses, outerId, poll, until };
