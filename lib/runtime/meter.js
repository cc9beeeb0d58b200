// What instrumented code calls, as `__mbfl`, in a worker and in a test runner alike.
'use strict';

/** Thrown when the steps run out. It has no frames, so it reads the same in every run. */
const OUT_OF_FUEL = Object.assign(new Error('The code took too many steps'), { stack: 'Error: The code took too many steps' });

/** @type {WeakSet<object>} The errors that the program made itself. */
const meant = new WeakSet();

/** @type {{first: number, last: number, apply: () => () => void}[]} Load-time code, to run again for its own mutants. */
const reloads = [];

/** For our own code, which uses built-ins that charge. */
const SPARE_FUEL = 1e9;

const meter = {
  fuel: SPARE_FUEL,
  /** By statement, then by branch. */
  counts: new Uint32Array(0),
  variant: 0,
  isReplaying: false,
  /** What the hook that `variant` names is to evaluate, and whether to await that. */
  code: '',
  awaits: false,
  /** How often that hook or a flipped condition has been reached in this run, and how often a hook may be. */
  evaluation: 0,
  maxEvaluations: 0,
  /** Whether a shared run is evaluating its followers. */
  isComparing: false,
  onStop() {},

  /** Code may catch what this throws, but its next step throws it again. @returns {never} */
  stop() {
    if (!meter.isComparing) meter.onStop();
    throw OUT_OF_FUEL;
  },
  /** An `eval` takes as long as a hundred steps, so an endless loop through a hook is stopped sooner. */
  enterHook() {
    if (++meter.evaluation <= meter.maxEvaluations) return true;
    meter.fuel = -1;
    return meter.stop();
  },
  /** @param {unknown} condition */
  flip: (condition) => (meter.evaluation++ === meter.variant ? !condition : condition),
  /** @param {unknown} value */
  same: (value) => value,
  /** @param {Error} error */
  meant(error) {
    meant.add(error);
    return error;
  },
  /** @type {(node: number, value: unknown) => unknown} */
  see: (node, value) => value,
  /** @param {number} statement */
  at: (statement) => statement,
  /** @type {(id: number) => void} */
  enter() {},
  /** @type {(name: string, getSelf: (() => unknown) | null, args: unknown[], body: Function) => unknown} */
  watch: (name, getSelf, args, body) => body(...args),
  /** @type {(index: number, variants: number, self: unknown, args: unknown[], body: Function) => void} */
  vary() {},
  /** @param {number} first @param {number} last @param {() => () => void} apply */
  reload(first, last, apply) {
    reloads.push({ first, last, apply });
  },
};

/** @param {number} steps */
function charge(steps) {
  meter.fuel -= steps;
  if (meter.fuel < 0) meter.stop();
}

/** @param {number} limit @param {number} variant */
function startMeter(limit, variant) {
  meter.fuel = limit;
  meter.variant = variant;
  meter.evaluation = 0;
}

/** Resets the counters. @returns {number[]} each that was not zero, followed by its count */
function takeCounts() {
  /** @type {number[]} */
  const pairs = [];
  const { counts } = meter;
  for (let counter = 0; counter < counts.length; counter++) {
    if (counts[counter] > 0) pairs.push(counter, counts[counter]);
    counts[counter] = 0;
  }
  return pairs;
}

module.exports = { OUT_OF_FUEL, SPARE_FUEL, charge, meant, meter, reloads, startMeter, takeCounts };
