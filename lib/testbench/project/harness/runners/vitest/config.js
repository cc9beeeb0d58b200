// Changes Vitest's configuration once it is resolved, which reaches every project however it was configured.
'use strict';
const { currentLaunch } = require('../../launch.js');
const { wantsFile } = require('../../plan.js');
const { noteBroken } = require('../../recorder.js');

/**
 * @typedef {{config: {server: {fs: {allow: string[]}}}}} Vite
 * @typedef {{config: Record<string, any>, vite?: Vite, server: Vite}} Project
 * @typedef {Project & {projects: Project[], runFiles: (files: any[], ...rest: unknown[]) => unknown}} Vitest
 */

/** One child process at a time, whose output is not relayed. */
const FORCED = { pool: 'forks', fileParallelism: false, maxWorkers: 1, minWorkers: 1, poolMatchGlobs: [], bail: 0, disableConsoleIntercept: true };
/** The same, as versions before 1 put it. */
const EARLY = currentLaunch()?.version[0] === 0 ? { threads: false, experimentalVmThreads: false } : {};

/** @param {Project} project */
function configure({ config }) {
  Object.assign(config, FORCED, EARLY, {
    // A replay takes a place while its test still holds one. The adapter keeps tests from overlapping.
    maxConcurrency: Number.MAX_SAFE_INTEGER,
    poolOptions: config.poolOptions && { ...config.poolOptions, forks: { ...config.poolOptions.forks, singleFork: false, minForks: 1, maxForks: 1 } },
    env: { ...config.env, MBFL_OWN_RUNNER: config.runner ?? '' },
    runner: require.resolve('./runner.mjs'),
  });
  const { sequence, typecheck } = config;
  sequence.shuffle = false;
  // This one shuffles the files.
  if (sequence.sequencer?.name === 'RandomSequencer') sequence.sequencer = Object.getPrototypeOf(sequence.sequencer);
  if (typecheck) typecheck.enabled = false;
  if (config.snapshotOptions.updateSnapshot === 'all') config.snapshotOptions.updateSnapshot = 'new';
}

class Configurer {
  /** @param {Vitest} vitest */
  onInit(vitest) {
    const byConfig = new Map([vitest, ...vitest.projects].map((project) => [project.config, project]));
    byConfig.forEach(configure);
    // For a browser-like environment, Vite serves only the folders on this list.
    for (const project of vitest.projects) (project.vite ?? project.server).config.server.fs.allow.push(__dirname);
    const { runFiles } = vitest;
    vitest.runFiles = (files, ...rest) => {
      const wanted = files.filter((file) => wantsFile(file.moduleId ?? file[1]));
      return runFiles.call(vitest, wanted, ...rest);
    };
  }

  /** An error that belongs to no test and leaves none to run means that the workers cannot start. @param {unknown[]} files @param {unknown[]} errors */
  onTestRunEnd(files, errors) {
    if (errors.length > 0 && !this.hasCollected) noteBroken('', errors[0]);
    this.hasCollected = true;
  }

  onTestModuleCollected() {
    this.hasCollected = true;
  }
}

// The same two calls, as versions before 3 name them.
Object.assign(Configurer.prototype, { onFinished: Configurer.prototype.onTestRunEnd, onCollected: Configurer.prototype.onTestModuleCollected });

module.exports = { Configurer };
