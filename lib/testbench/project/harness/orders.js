// Keeps the runner at a test, and tries the mutants that the host sends.
'use strict';
// Taken now, as tests may replace them.
const { fstatSync, openSync, readSync } = require('node:fs');
const { parse } = JSON;
const { codeFor, framed, parses, parsingAmong } = require('./injection.js');
const { log } = require('./log.js');
const { meter } = require('./metering.js');
const { plan } = require('./plan.js');
const { SharedRun } = require('../../../runtime/shared-run.js');

/** @typedef {import('./injection.js').Experiment} Experiment */
/** @typedef {{experiments: Experiment[], maxRuns: number, lateRuns: number, maxEvaluations: number, controlEvery: number}} Order A late replay counts as `lateRuns`. */
/** @typedef {{experiment: Experiment, variants: number[], injected: {code: string, awaits: boolean}}} Task The first variant leads the others; 0 is the original. */

/** The host answers at once while it is screening, so the wait starts short. */
const PAUSE_MILLISECONDS = { first: 0.2, last: 8 };
/** After a mutant has failed a passing test, this many more controls show that the test does not fail by itself. */
const EXTRA_CONTROLS = 3;
const sleeper = new Int32Array(new SharedArrayBuffer(4));
/** @type {number | undefined} */
let orders;

/** Blocks, so that nothing of the runner's goes on meanwhile. @param {number} file @returns {Order | null} */
function awaitOrder(file) {
  let position = fstatSync(file).size;
  log({ event: 'waiting' });
  const pieces = [];
  for (let pause = PAUSE_MILLISECONDS.first; pieces.at(-1)?.at(-1) !== 10; pause = Math.min(1.1 * pause, PAUSE_MILLISECONDS.last)) {
    const piece = Buffer.allocUnsafe(fstatSync(file).size - position);
    if (piece.length === 0) {
      Atomics.wait(sleeper, 0, 0, pause);
      continue;
    }
    const size = readSync(file, piece, 0, piece.length, position);
    position += size;
    pieces.push(piece.subarray(0, size));
  }
  return parse(Buffer.concat(pieces).toString());
}

/** Tells the host that these cannot be injected. @param {number[]} variants */
function refuse([first, ...others]) {
  if (first !== undefined) log([first, 'r', '', [], others]);
  return 'r';
}

/** @param {Experiment} experiment @returns {Task[]} */
function tasksOf(experiment) {
  const { frame, texts, variants } = experiment;
  if (!frame) return texts.map((text, index) => ({ experiment, variants: [variants[index]], injected: codeFor(experiment, text) }));
  const indices = parsingAmong(experiment, [...texts.keys()]);
  const parsing = new Set(indices.map((index) => variants[index]));
  refuse(variants.filter((variant) => !parsing.has(variant)));
  return parsing.size > 0 ? [{ experiment, variants: [0, ...parsing], injected: codeFor(experiment, framed(experiment, indices)) }] : [];
}

/** The host numbers the likeliest mutants first. @param {Task[]} tasks */
function takeNext(tasks) {
  const numberOf = (/** @type {Task} */ { variants }) => variants[0] || variants[1];
  const best = tasks.reduce((first, task, index) => (numberOf(task) < numberOf(tasks[first]) ? index : first), 0);
  return tasks.splice(best, 1)[0];
}

class OrderRunner {
  /** @type {Map<string, string | undefined>} By hook and form, what the test puts out with the original text there. */
  #usualOutputs = new Map();
  /** @type {WeakMap<Experiment, string | undefined>} The same in a frame. */
  #framedOutputs = new WeakMap();
  #extraControls = EXTRA_CONTROLS;
  #hasFailure = false;

  /** @param {import('./trials.js').TrialType} trial */
  constructor(trial) {
    this.trial = trial;
  }

  /** False if a control has failed. @param {Order} order */
  async run({ experiments, maxRuns, lateRuns, maxEvaluations, controlEvery }) {
    meter.maxEvaluations = maxEvaluations;
    const tasks = experiments.flatMap(tasksOf);
    let unvouched = 0;
    for (let runs = 0; runs < maxRuns && tasks.length > 0;) {
      const kind = await this.#runTask(takeNext(tasks), tasks);
      runs += kind === 'r' ? 0 : kind === 'l' ? lateRuns : 1;
      this.#hasFailure ||= this.trial.passes && !'prou'.includes(kind);
      unvouched += kind === 'r' || kind === 'o' ? 0 : 1;
      if (unvouched < controlEvery) continue;
      unvouched = 0;
      if (!(await this.trial.control())) return false;
    }
    for (; this.#hasFailure && this.#extraControls > 0; this.#extraControls--) if (!(await this.trial.control())) return false;
    if (unvouched > 0) return this.trial.control();
    log({ event: 'control', good: true });
    return true;
  }

  /** @param {Experiment} experiment @param {Task['injected']} injected @param {InstanceType<typeof SharedRun>} [shared] */
  async #play({ hook }, { code, awaits }, shared) {
    Object.assign(meter, { code, awaits, evaluation: 0, choose: shared?.choose.bind(shared) });
    const attempt = await this.trial.play(hook);
    meter.code = '';
    return attempt;
  }

  /** A compiler may have renamed what the text reads. Then the original text gives another result, and so no output. @param {Experiment} experiment */
  async #usualOutputAt(experiment) {
    const key = `${experiment.hook} ${experiment.form}`;
    if (!this.#usualOutputs.has(key)) {
      const injected = codeFor(experiment, experiment.original);
      this.#usualOutputs.set(key, parses(injected.code) ? this.trial.outputIfUsual(await this.#play(experiment, injected)) : undefined);
    }
    return this.#usualOutputs.get(key);
  }

  /** @param {Task} task @param {Task[]} tasks gets what is left of it @returns {Promise<string>} the kind of outcome; 'o' if only the original ran */
  async #runTask(task, tasks) {
    const { experiment, variants, injected } = task;
    const [leader, ...followers] = variants;
    let usual = experiment.frame ? this.#framedOutputs.get(experiment) : this.trial.passes ? '' : await this.#usualOutputAt(experiment);
    if (!experiment.frame && (usual === undefined || !parses(injected.code))) return refuse(variants);
    log({ event: 'playing', variant: leader });
    const shared = new SharedRun(leader, followers, experiment.isCondition);
    const attempt = await this.#play(experiment, injected, shared);
    if (leader === 0) this.#framedOutputs.set(experiment, (usual = this.trial.outputIfUsual(attempt)));
    if (usual === undefined) return refuse(followers);
    // An earlier run may have cached what the code there makes.
    const isUnreached = this.trial.passes && meter.evaluation === 0;
    const [kind, actual = ''] = isUnreached ? ['u'] : this.trial.verdictOn(attempt, usual);
    const isHooksFault = kind === 'f' && this.trial.passes && !experiment.frame && (await this.#usualOutputAt(experiment)) === undefined;
    if (isHooksFault) return refuse(variants);
    log([leader, kind, actual, [], shared.followers]);
    for (const group of shared.departed) tasks.push({ ...task, variants: group });
    return leader === 0 ? 'o' : kind;
  }
}

/** Until the host sends no order. False if a mutant has left lasting damage. @param {import('./trials.js').TrialType} trial */
async function serveOrders(trial) {
  const file = (orders ??= openSync(plan.orders, 'r'));
  let runner = new OrderRunner(trial);
  for (let order = awaitOrder(file); order; order = awaitOrder(file)) {
    if (await runner.run(order)) continue;
    if (!(await trial.hasRecovered())) return false;
    // What it has noted of the original may come from the damaged state.
    runner = new OrderRunner(trial);
  }
  return true;
}

module.exports = { serveOrders };
