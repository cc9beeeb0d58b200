// Samples the memory of a process's descendants from /proc.
'use strict';
const fs = require('node:fs');
const { sum } = require('./statistics');

const INTERVAL_MILLISECONDS = 50;

/** @param {string} pid @param {string} name @returns {string} empty if the process has ended, or is hidden */
function readProc(pid, name) {
  try {
    return fs.readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch (error) {
    if (['ENOENT', 'ESRCH', 'EACCES', 'EPERM'].includes(error.code)) return '';
    throw error;
  }
}

/** The name before it may hold spaces and parentheses. @param {string} pid */
function parentOf(pid) {
  const stat = readProc(pid, 'stat');
  return stat.slice(stat.lastIndexOf(')')).split(' ')[2];
}

/** @param {string} pid */
const residentMegabytes = (pid) => Number(/^VmRSS:\s*(\d+)/m.exec(readProc(pid, 'status'))?.[1] ?? 0) / 1024;

/** @param {Set<string>} roots @returns {Set<string>} those that still run, and their descendants */
function treeOf(roots) {
  const pids = fs.readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  const parents = pids.map(parentOf);
  const tree = new Set(pids.filter((pid) => roots.has(pid)));
  for (const member of tree) pids.filter((_, index) => parents[index] === member).forEach((child) => tree.add(child));
  return tree;
}

/** The peak of the resident memory of all descendants together. A page that several share counts for each. */
class TreeMemory {
  peakMegabytes = NaN;
  /** How many there were at the peak. */
  processes = 0;
  #timer;

  /** @param {number} root which is itself left out */
  watch(root) {
    // Each sample starts from the last one's tree, so that a process still counts after its parent has ended.
    let tree = new Set([String(root)]);
    this.#timer = setInterval(() => {
      tree = treeOf(tree);
      const sizes = [...tree].filter((pid) => pid !== String(root)).map(residentMegabytes).filter((size) => size > 0);
      if (sum(sizes) <= (this.peakMegabytes || 0)) return;
      this.peakMegabytes = sum(sizes);
      this.processes = sizes.length;
    }, INTERVAL_MILLISECONDS);
  }

  stop() {
    clearInterval(this.#timer);
  }
}

module.exports = { TreeMemory };
