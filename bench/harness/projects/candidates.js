// Makes short inputs out of a case's long one, by slicing, reducing and varying it.
'use strict';
const fs = require('node:fs');
const { mutator } = require('../../baseline/generate');
const { fileOf } = require('../cases');
const { commandsLike } = require('./commands');
const { judgeFor } = require('./judge');

/** @typedef {import('./judge').Test} Test */
/** @typedef {ReturnType<typeof import('../../baseline/generate').seeded>} Random */

const SHORTEST = 3;
const LONGEST = 24;
const SLICES = 300;
const VARIATIONS = 300;
const REDUCTIONS = 6;

/** Some of the opening commands, which tend to set things up, then some of a later stretch. @param {any[]} input @param {Random} random */
function slice(input, { below, chance }) {
  const { of, replace } = commandsLike(input);
  const commands = of(input);
  const size = Math.min(commands.length, SHORTEST + Math.min(below(LONGEST - SHORTEST + 1), below(LONGEST)));
  const opening = below(size);
  const rest = commands.slice(opening).filter(() => chance(0.8));
  const start = below(Math.max(1, rest.length - (size - opening) + 1));
  return replace(input, [...commands.slice(0, opening), ...rest.slice(start, start + size - opening)]);
}

/**
 * Drops commands in a random order while `holds`, down to `size` of them.
 * @param {any[]} input @param {(input: any[]) => boolean} holds @param {number} size @param {Random} random
 */
function shorten(input, holds, size, { below }) {
  const { of, replace } = commandsLike(input);
  const commands = of(input);
  const inputOf = (places) => replace(input, places.map((place) => commands[place]));
  let kept = [...commands.keys()];
  for (let before = Infinity; kept.length < before;) {
    before = kept.length;
    for (const untried = [...kept]; untried.length > 0 && kept.length > size;) {
      const [dropped] = untried.splice(below(untried.length), 1);
      const fewer = kept.filter((place) => place !== dropped);
      if (holds(inputOf(fewer))) kept = fewer;
    }
  }
  return inputOf(kept);
}

/**
 * Every input is judged by its output and by the oracle's coverage, so the fault's place plays no part.
 * @param {import('../cases').Case} one
 * @param {Random} random
 * @returns {{sliced: Test[], reduced: Test[], varied: Test[]}}
 */
function candidatesFor(one, random) {
  const reported = JSON.parse(fs.readFileSync(fileOf(one, '.input.json'), 'utf8'));
  const judge = judgeFor(one);
  const testsOf = (count, make) => [...new Set(Array.from({ length: count }, () => judge(make())))].filter(Boolean);
  const verdict = judge(reported)?.verdict;
  if (verdict === undefined || verdict === 'passes') throw new Error('its input makes no failing test');

  const sliced = testsOf(SLICES, () => slice(reported, random));
  const stillFails = (input) => judge(input)?.verdict === verdict;
  const reduced = testsOf(REDUCTIONS, () => shorten(reported, stillFails, SHORTEST + random.below(12), random));
  const vary = mutator(fs.readFileSync(fileOf(one, '.oracle.js'), 'utf8'), reported, random);
  const variationsOf = (tests, count) => testsOf(count, () => vary(JSON.stringify(random.pick(tests).input)));
  const commands = commandsLike(reported);
  const sizeOf = ({ input }) => commands.of(input).length;
  const shortest = Math.min(SHORTEST, sizeOf({ input: reported }));
  const longest = Math.max(LONGEST, Math.min(...reduced.map(sizeOf)));
  // Variations of a failing input count only if they fail: passing near misses would point at the fault, as few real suites do.
  const varied = [
    ...variationsOf(sliced, VARIATIONS),
    ...variationsOf(reduced, VARIATIONS / 5).filter((test) => test.verdict !== 'passes'),
  ].filter((test) => sizeOf(test) >= shortest && sizeOf(test) <= longest);
  return { sliced, reduced, varied };
}

module.exports = { candidatesFor };
