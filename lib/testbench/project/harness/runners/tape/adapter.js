// Reports tape's tests to the recorder. A subtest is a test of its own, and its parent is reported after it.
'use strict';
// Taken now, as tests may fake them.
const { setImmediate, setInterval } = require('node:timers');
const { turn } = require('../../attempt.js');
const { copierOf } = require('./copy.js');
const { joinParts } = require('../../ending.js');
const { Execution } = require('./execution.js');
const { definingFile, noteLoadError, noteSetUpFiles } = require('./files.js');
const { plan } = require('../../plan.js');
const { createRegister } = require('../../register.js');
const recorder = require('../../recorder.js');
const { replayable } = require('./replay.js');

/** @typedef {import('./copy.js').Test} Test */
/** @typedef {import('../../register.js').Identity} Identity */
/**
 * @typedef {object} Entry A test that has begun.
 * @property {Identity} identity
 * @property {boolean} isReported
 * @property {InstanceType<typeof Execution>} execution
 * @property {import('../../recorder.js').Run[]} parts What it has run before, between and after its subtests.
 * @property {unknown[]} errors
 */

const SEPARATOR = ' > ';
const IDLE_MILLISECONDS = 500;
const identify = createRegister();
/** @type {Entry[]} The tests in progress, outermost first. */
const open = [];
/** @type {Promise<void> | undefined} The last of the outermost tests. */
let queue;
/** Whether a test that would have closed something may have been left out or cut short. */
let mayLeak = false;

/** A subtest needs its parents' bodies, and a parent may check what its subtests did. @param {Identity} identity @param {Entry} [parent] */
function isNeeded({ id, isWanted }, parent) {
  if (isWanted || plan.skip.includes(id)) return isWanted;
  return Boolean(parent?.isReported || plan.only?.some((wanted) => wanted.startsWith(id.replace(/#\d+$/, '') + SEPARATOR)));
}

/** Blames the innermost test, as a subtest may assert on its parent's `t`. @param {unknown} error @param {Entry} [source] */
function blame(error, source) {
  mayLeak = true;
  if (source && open.includes(source)) return void open.at(-1)?.errors.push(error);
  console.error(error);
  process.exitCode = 1;
}

/** @param {Entry} entry */
const resume = ({ identity, isReported }) => (isReported ? recorder.beginTest(identity) : recorder.beginStretch());

/** @param {Entry} entry */
function pause({ parts, isReported }) {
  parts.push(recorder.endStretch([]));
  if (isReported) recorder.skipTest();
}

/** @param {Test} test @param {Entry} entry @param {() => Test} makeCopy */
async function report(test, { identity, parts, errors }, makeCopy) {
  const run = joinParts(parts, errors);
  // What its parents have run may have made its data.
  const inherited = joinParts(open.flatMap((parent) => parent.parts), []);
  run.counts = run.counts?.concat(inherited.counts ?? []);
  await recorder.finishTest(identity, run, replayable(test, makeCopy, open.map(({ execution }) => execution.copy), errors));
  test.emit('result', { ok: errors.length === 0, name: identity.name, operator: 'test' });
}

/** @param {Test} test @param {string} path @param {Identity} identity */
async function runAndRecord(test, path, identity) {
  const parent = open.at(-1);
  const makeCopy = copierOf(test);
  const execution = new Execution(test, makeCopy(), (error) => blame(error, entry));
  /** @type {Entry} */
  const entry = { identity, isReported: identity.isWanted && !test._todo, execution, parts: [], errors: [] };
  execution.copy.on('test', (subtest) => {
    adopt(subtest, path, entry);
    test.emit('test', subtest);
  });
  if (parent) pause(parent);
  open.push(entry);
  resume(entry);
  test.emit('prerun');
  await execution.run();
  // An assertion too many may follow the end.
  await turn();
  entry.parts.push(recorder.endStretch([]));
  open.pop();
  if (entry.isReported) await report(test, entry, makeCopy);
  if (parent) resume(parent);
}

/** From the first test on, an error or a test that never ends fails that test alone. */
function guardProcess() {
  process.off('uncaughtExceptionMonitor', noteLoadError);
  process.on('uncaughtException', (error) => {
    // A test that listens for it itself handles it.
    if (process.listenerCount('uncaughtException') > 1) return;
    if (open.length > 0) open.at(-1)?.execution.abort(error);
    else blame(error);
  });
  process.on('beforeExit', () => open.length > 0 && setImmediate(() => open.at(-1)?.execution.giveUp()));
}

/** @param {Test} test @param {string} path @param {Entry} [parent] */
function adopt(test, path, parent) {
  const identity = identify(path, parent ? parent.identity.name + SEPARATOR + test.name : test.name, parent?.identity);
  if (test._skip || !test._cb) return;
  if (!isNeeded(identity, parent)) return void (test._skip = mayLeak = true);
  test.run = () => {
    const release = parent?.execution.holdForSubtest();
    const start = () => runAndRecord(test, path, identity).then(release).then(() => test._end());
    if (!queue) guardProcess();
    // A subtest that comes after its parent's end has to wait its turn.
    if (parent && !parent.execution.isOver) void start();
    else queue = Promise.resolve(queue).then(start);
  };
}

function exitWhenIdle() {
  setInterval(() => mayLeak && void Promise.resolve(queue).then(() => process.exit()), IDLE_MILLISECONDS).unref();
}

/** @param {{push: (this: NodeJS.EventEmitter, test: Test) => void}} prototype of the lists of tests, of which each harness has one */
function adapt(prototype) {
  const { push } = prototype;
  /** @type {NodeJS.EventEmitter | undefined} Any later list is some test's own business. */
  let list;
  noteSetUpFiles();
  process.on('uncaughtExceptionMonitor', noteLoadError);
  prototype.push = function (test) {
    list ??= this.once('done', exitWhenIdle);
    if (this === list) adopt(test, definingFile());
    push.call(this, test);
  };
}

module.exports = { adapt };
