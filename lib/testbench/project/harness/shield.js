// Keeps what replays do away from the runner: their stray errors, exits, output and leftover timers.
'use strict';
const { createHook } = require('node:async_hooks');
const { clearTimeout } = require('node:timers');
const { Attempt, TIMER_PROTOTYPE, turn } = require('./attempt.js');
const { exitError } = require('./failure.js');

/** @typedef {InstanceType<typeof Attempt>} AttemptType */
/** @typedef {{replay: import('./attempt.js').Replay, realm?: typeof globalThis}} Replayable */
/** @typedef {(variant: number, limits: {limit: number, milliseconds: number}) => Promise<AttemptType>} Play */

const STACK_FRAMES = 10;

/** @type {AttemptType | undefined} */
let current;
/** @type {NodeJS.Timeout[]} Those that the current replay set. */
const timers = [];
const timerWatch = createHook({
  init(id, type, trigger, resource) {
    if (type === 'Timeout') timers.push(/** @type {NodeJS.Timeout} */ (resource));
  },
});

/** @param {any} object @param {string} key @param {unknown} value @returns {() => void} what puts it back */
function replace(object, key, value) {
  const original = Object.getOwnPropertyDescriptor(object, key);
  object[key] = value;
  return () => (original ? Object.defineProperty(object, key, original) : delete object[key]);
}

/** A test that listens for such an error itself handles it. @param {string} event */
const divertErrors = (event) => divert(event, (error) => process.listenerCount(event) === 1 && current?.interrupt(error));

/** Takes an event from the runner's listeners. @param {string} event @param {(error: unknown) => void} listener */
function divert(event, listener) {
  /** @type {NodeJS.EventEmitter} */
  const emitter = process;
  const listeners = /** @type {(() => void)[]} */ (emitter.rawListeners(event));
  emitter.removeAllListeners(event).on(event, listener);
  return () => {
    emitter.removeAllListeners(event);
    for (const each of listeners) emitter.on(event, each);
  };
}

/** Works below `write`, which tests may spy on. @param {NodeJS.WriteStream} stream */
function mute(stream) {
  const discard = (/** @type {any[]} */ ...args) => args.at(-1)();
  return [replace(stream, '_write', discard), replace(stream, '_writev', discard)];
}

/** @param {unknown} code */
function refuseExit(code) {
  const error = exitError(code);
  current?.interrupt(error);
  throw error;
}

/** A replay that sets an unreferenced timer may be waiting for it. */
function watchUnreferencing() {
  const { unref } = TIMER_PROTOTYPE;
  return replace(TIMER_PROTOTYPE, 'unref', /** @this {NodeJS.Timeout} */ function () {
    if (current) current.isPatient = true;
    return unref.call(this);
  });
}

/** Writing out a frame is slow, and most of a replay's are the harness's. @param {NodeJS.CallSite} site */
const isForeign = (site) => !site.getFileName()?.startsWith(__dirname);

/** V8's format, without the source maps that runners apply. @param {Error} error @param {NodeJS.CallSite[]} sites */
const formatStack = (error, sites) => [Error.prototype.toString.call(error), ...sites.filter(isForeign)].join('\n    at ');

/** @param {typeof globalThis} realm */
function raise(realm) {
  const { exitCode } = process;
  return [
    () => void (process.exitCode = exitCode),
    divertErrors('uncaughtException'),
    divertErrors('unhandledRejection'),
    divert('beforeExit', () => current?.noteIdleness()),
    watchUnreferencing(),
    ...mute(process.stdout),
    ...mute(process.stderr),
    ...[...new Set([globalThis, realm])].flatMap((each) => [
      // A test that has stubbed `exit` relies on its stub.
      isStub(each.process.exit) ? () => {} : replace(each.process, 'exit', refuseExit),
      replace(each.Error, 'stackTraceLimit', STACK_FRAMES),
      replace(each.Error, 'prepareStackTrace', formatStack),
    ]),
  ];
}

/** Knows the stubs of Jest, Vitest and Sinon. @param {Function} fn */
const isStub = (fn) => '_isMockFunction' in fn || 'isSinonProxy' in fn;

/**
 * Lends `use` a function that replays the test.
 * @template T @param {Replayable} test @param {(play: Play) => Promise<T>} use @returns {Promise<T>}
 */
async function withReplays({ replay, realm = globalThis }, use) {
  const restorers = raise(realm);
  // What the ordinary run left pending is no replay's doing.
  await turn();
  let isFirst = true;
  // The first replay shows whether the test waits for something else that is unreferenced, such as a socket.
  let isPatient = true;
  timerWatch.enable();
  try {
    return await use(async (variant, limits) => {
      const attempt = (current = new Attempt());
      attempt.isPatient = isPatient;
      timers.length = 0;
      await attempt.run(replay, variant, limits);
      current = undefined;
      // A replay that was cut short leaves timers that would disturb the next ones.
      if (attempt.failed) timers.filter((timer) => timer.hasRef()).forEach(clearTimeout);
      // Watching slows promises down, so it stops if the test sets no timer.
      if (isFirst && !timers.some((timer) => timer.hasRef())) timerWatch.disable();
      if (isFirst) isPatient = attempt.outlastedIdleness;
      isFirst = false;
      return attempt;
    });
  } finally {
    timerWatch.disable();
    for (const restore of restorers) restore();
  }
}

module.exports = { withReplays };
