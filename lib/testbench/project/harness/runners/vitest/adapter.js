// Reports the tests of a Vitest worker to the recorder.
'use strict';
const { createRequire } = require('node:module');
const { pathToFileURL } = require('node:url');
const { currentLaunch } = require('../../launch.js');
const { refuel } = require('../../metering.js');
const { createRegister } = require('../../register.js');
const recorder = require('../../recorder.js');
const { addEarlyNames, withLaterNames } = require('./early.js');
const { replayable, reportedError, suitesAround } = require('./replay.js');

/** @typedef {import('./replay.js').Task} Task */
/** @typedef {import('../../register.js').Identity} Identity */

const { folder, version } = /** @type {import('../../launch.js').Launch} */ (currentLaunch());
const isEarly = version[0] === 0;
const load = (/** @type {string} */ path) => import(pathToFileURL(path).href);

/** @type {WeakMap<Task, Identity>} */
const identities = new WeakMap();
const identityOf = (/** @type {Task} */ test) => /** @type {Identity} */ (identities.get(test));
/** @type {WeakMap<Function, Function>} Before-all hooks, by their wrappers. */
const originals = new WeakMap();
const willRun = (/** @type {Task} */ task) => task.mode === 'run' || task.mode === 'queued';

/** @param {Task} task @returns {Task[]} those that are to run */
const testsIn = (task) => (!willRun(task) ? [] : task.type === 'suite' ? task.tasks.flatMap(testsIn) : [task]);

/** Skips unwanted tests and the suites that have no other. The rest run once, in turn. @param {Task} task @param {ReturnType<typeof createRegister>} identify */
function select(task, identify) {
  Object.assign(task, { concurrent: false, shuffle: false, retry: 0, repeats: 0 });
  if (task.type === 'suite') {
    for (const child of task.tasks) select(child, identify);
    if (willRun(task) && testsIn(task).length === 0) task.mode = 'skip';
    return;
  }
  const { filepath, projectName } = task.file;
  const name = [...suitesAround(task).slice(1), task].map((each) => each.name).join(' > ');
  identities.set(task, identify(filepath, projectName ? `[${projectName}] ${name}` : name));
  if (!identityOf(task).isWanted) task.mode = 'skip';
}

/** Vitest is about to turn the error's values into text. @param {any} error */
function copyOf(error) {
  if (typeof error?.message !== 'string') return error;
  const { name, message, stack, actual, expected } = error;
  return { name, message, stack, actual, expected };
}

/** From version 4.1, the class comes from the main module. */
async function loadDefaultRunner() {
  const { TestRunner } = await load(`${folder}/dist/index.js`);
  return TestRunner ?? (await load(`${folder}/dist/runners.js`)).VitestTestRunner;
}

/** From version 5, `@vitest/runner` is built in. @returns {Promise<import('./replay.js').Library>} */
async function loadLibrary() {
  if (version[0] < 5) return load(createRequire(`${folder}/package.json`).resolve(isEarly ? '@vitest/runner/dist/index.js' : '@vitest/runner'));
  const { getTestFn, getSuiteHooks } = await loadDefaultRunner();
  const { startTests } = await load(`${folder}/dist/browser.js`);
  return { getFn: getTestFn, getHooks: getSuiteHooks, startTests };
}

/** @param {any} [OwnRunner] the project's, if it has one */
async function createRunner(OwnRunner) {
  const library = await loadLibrary();
  const Base = OwnRunner ?? (await loadDefaultRunner());
  const beforeAllOf = (/** @type {Task} */ suite) => library.getHooks?.(suite).beforeAll ?? [];

  class RecordingRunner extends (isEarly ? withLaterNames(Base) : Base) {
    /** @type {unknown[]} What the body threw. */
    thrown = [];
    isInTest = false;

    /** Vitest does not tell its runner when a test skips itself, so this is called at whatever comes next. */
    noteSkip() {
      if (this.isInTest) recorder.skipTest();
      this.isInTest = false;
    }

    /** @param {string} path @param {string} purpose */
    importFile(path, purpose) {
      recorder.noteFile(path);
      return super.importFile(path, purpose);
    }

    /** @param {Task['file'][]} files */
    async onBeforeRunFiles(files) {
      await super.onBeforeRunFiles?.(files);
      for (const file of files) {
        if (file.result?.state === 'fail') recorder.noteBroken(file.filepath, file.result.errors?.[0]);
        select(file, createRegister());
      }
    }

    /** @param {Task} suite */
    async onBeforeRunSuite(suite) {
      this.noteSkip();
      await super.onBeforeRunSuite?.(suite);
      const hooks = library.getHooks?.(suite);
      if (hooks) hooks.beforeAll = hooks.beforeAll.map((hook) => this.watchSetUp(suite, hook));
    }

    /** @param {Task} suite */
    onAfterRunSuite(suite) {
      this.noteSkip();
      return super.onAfterRunSuite?.(suite);
    }

    /** Wraps a before-all hook, to fail the tests that it keeps from running. @param {Task} suite @param {Function} hook */
    watchSetUp(suite, hook) {
      /** @param {unknown[]} args */
      const watched = async (...args) => {
        recorder.beginStretch();
        try {
          return await hook(...args);
        } catch (error) {
          const hookRun = recorder.endStretch([error]);
          for (const test of testsIn(suite)) {
            const hooks = suitesAround(test).flatMap((each) => beforeAllOf(each).map((fn) => ({ fn, each })));
            const pending = hooks.slice(hooks.findIndex(({ fn }) => fn === watched)).map(({ fn, each }) => () => (originals.get(fn) ?? fn)(each));
            await recorder.finishBlockedTest(identityOf(test), hookRun, replayable(library, this, test, pending));
          }
          throw error;
        }
      };
      originals.set(watched, hook);
      // Vitest keeps a hook's settings on its function.
      return Object.assign(watched, hook);
    }

    /** @param {Task} test */
    async onBeforeRunTask(test) {
      this.noteSkip();
      await this.prepareRun(test);
      this.thrown = [];
      if (!willRun(test)) return;
      this.isInTest = true;
      this.snapshots = this.snapshotClient?.getSnapshotState(test.file.filepath);
      if (this.snapshots) this.snapshots.save = async () => ({ deleted: false, saved: false });
      recorder.beginTest(identityOf(test));
    }

    /** Older versions clear and restore mocks here, not before each try. @param {Task} test */
    prepareRun(test) {
      return super.onBeforeRunTask?.(test);
    }

    /** @param {unknown[]} args */
    prepareTry(...args) {
      // Before version 3, Vitest does not forget a test's snapshots between tries.
      if (this.snapshots && !this.snapshots.clearTest) {
        this.snapshots._counters.clear();
        this.snapshots._inlineSnapshotStacks = [];
      }
      return super.onBeforeTryTask?.(...args);
    }

    /** @param {Task} test */
    callBody(test) {
      return super.runTask ? super.runTask(test) : library.getFn(test)();
    }

    /** @param {Task} test */
    async runTask(test) {
      try {
        await this.callBody(test);
      } catch (error) {
        this.thrown.push(copyOf(error));
        throw error;
      } finally {
        refuel();
      }
    }

    /** @param {Task} test */
    async onAfterRunTask(test) {
      this.isInTest = false;
      const errors = test.result?.state === 'fail' ? [...this.thrown, reportedError(test)] : [];
      await recorder.finishTest(identityOf(test), recorder.endStretch(errors), replayable(library, this, test, []));
      await super.onAfterRunTask?.(test);
    }
  }

  if (isEarly) addEarlyNames(RecordingRunner.prototype);
  return RecordingRunner;
}

module.exports = { createRunner };
