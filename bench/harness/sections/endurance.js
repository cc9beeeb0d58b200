// Whether a process that keeps calling the library keeps its size.
'use strict';
const { against, show } = require('../markdown');

const CALLS = 1000;
const USUAL_CASE = 'rpn';
const MAX_GROWTH = 1.2;

/** @param {string} name @param {import('../tools').Footprint[]} footprints */
function rowOf(name, footprints) {
  // By the second tenth, the allocator has the arenas that it needs.
  const [early, last] = [footprints[1], footprints[footprints.length - 1]];
  const growth = last.megabytes / early.megabytes;
  const steady = (field) => against(`${early[field]}, then ${last[field]}`, 'the same', early[field] === last[field]);
  return {
    case: name,
    calls: last.calls,
    'ranked first': last.ranked,
    [`memory after ${early.calls}`]: show.megabytes(early.megabytes),
    'at the end': show.megabytes(last.megabytes),
    growth: against(show.ratio(growth), `≤ ${MAX_GROWTH}×`, growth <= MAX_GROWTH),
    'open files': steady('files'),
    threads: steady('threads'),
  };
}

/** @param {import('.').Bench} bench */
async function measure({ runner, select, only = [USUAL_CASE] }) {
  const cases = select(undefined, ({ name, heldOut }) => only.includes(name) && !heldOut);
  const results = await runner.endure(cases, CALLS);
  const rows = results.map(({ footprints, error }, index) => (error ? { case: cases[index].name, calls: 'failed' } : rowOf(cases[index].name, footprints)));
  return [{ caption: 'Calls of `localize` in one process, from four threads, each with a seed of its own:', rows }];
}

module.exports = { title: 'Endurance', summary: `memory, files and threads over ${CALLS} calls in one process`, optional: true, measure };
