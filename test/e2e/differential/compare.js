// Runs programs in mbfl's Duktape and in Node.js, and reports every difference in outputs or locations.
'use strict';
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { parseArgs } = require('node:util');
const semantics = require('../../../bench/baseline/semantics.js');
const { generate } = require('./generate.js');
const { PROJECTS } = require('./projects.js');
const { Random } = require('./random.js');

const USAGE = 'Usage: node test/e2e/differential/compare.js PATH_TO_MBFL_CLI [--seeds N] [--first SEED]';
const ROOT = path.join(__dirname, '../../..');
const DEFAULT_SEEDS = 20;
const NODE_TIMEOUT_MS = 5000;
const CLI_TIMEOUT_MS = 120000;
const ERROR_TYPES = [Error, RangeError, ReferenceError, SyntaxError, TypeError];

/** An exit of mbfl-cli without a report. */
class CliFailure extends Error {}

class Cli {
  /** @param {string} binary @param {string} folder Where it works, and where its files go. */
  constructor(binary, folder) {
    this.binary = binary;
    this.folder = folder;
  }

  /** @param {string} command @param {string} source @param {unknown[]} input @param {string[]} options */
  report(command, source, input, ...options) {
    fs.writeFileSync(path.join(this.folder, 'program.js'), source);
    fs.writeFileSync(path.join(this.folder, 'input.json'), JSON.stringify(input));
    return this.call(command, 'program.js', '--input', 'input.json', '--engine', 'duktape', ...options);
  }

  /** @param {string} command @param {string[]} args */
  call(command, ...args) {
    const run = spawnSync(this.binary, [command, ...args, '--format', 'json'], {
      cwd: this.folder,
      encoding: 'utf8',
      maxBuffer: Infinity,
      timeout: CLI_TIMEOUT_MS,
      killSignal: 'SIGKILL',
    });
    if (run.status === 0) return JSON.parse(run.stdout);
    throw new CliFailure(`mbfl-cli ${command} ended with ${run.error ?? run.signal ?? run.status}: ${run.stderr ?? ''}`);
  }
}

class Tally {
  passed = 0;
  failed = 0;
  skipped = 0;

  /**
   * `compare` returns the two answers, or null to skip. They pass if they are equal, unless it sets `same` itself.
   * @param {string} title @param {string} source
   * @param {() => {mbfl: string, node: string, same?: boolean} | null} compare
   */
  check(title, source, compare) {
    let details;
    try {
      const answers = compare();
      if (!answers) this.skipped++;
      else if (answers.same ?? answers.mbfl === answers.node) this.passed++;
      else details = `mbfl:    ${answers.mbfl}\nNode.js: ${answers.node}`;
    } catch (error) {
      if (!(error instanceof CliFailure)) throw error;
      details = error.message.trimEnd();
    }
    if (!details) return;
    this.failed++;
    console.log(`FAILED ${title}\n${source.trimEnd()}\n${details}\n`);
  }
}

/** Node's output, and whether it is an error that the engine raised, not the program. */
function runInNode(source, input) {
  const ownErrors = new Set();
  const recording = (Type) =>
    function (...args) {
      const error = new Type(...args);
      ownErrors.add(`throw: ${error.name}: ${error.message}`);
      return error;
    };
  const globals = Object.fromEntries(ERROR_TYPES.map((Type) => [Type.name, recording(Type)]));
  const output = semantics.runner(source, { globals, timeout: NODE_TIMEOUT_MS })(input);
  return { output, raisedByEngine: errorName(output) !== undefined && !ownErrors.has(output) };
}

const errorName = (output) => /^throw: (\w*Error): /.exec(output)?.[1];

const runInDuktape = (cli, source, input) => cli.report('run', source, input, '--oracle', 'program.js').program;

/** The wording of an engine's own errors may differ. */
function againstNode(mbfl, source, input) {
  const { output, raisedByEngine } = runInNode(source, input);
  return { mbfl, node: output, same: raisedByEngine ? errorName(mbfl) === errorName(output) : mbfl === output };
}

function compareLocations(cli, source, input) {
  const lines = cli.report('mutants', source, input).locations.map(({ line }) => line);
  return { mbfl: lines.join(' '), node: semantics.locations(source).join(' ') };
}

/** The faulty programs of a folder of cases. */
function readCases(folder) {
  const read = (file) => fs.readFileSync(path.join(ROOT, file), 'utf8');
  return fs
    .readdirSync(path.join(ROOT, folder))
    .filter((file) => file.endsWith('.input.json'))
    .sort()
    .map((file) => `${folder}/${path.basename(file, '.input.json')}`)
    .map((stem) => ({ name: `${stem}.js`, source: read(`${stem}.js`), input: JSON.parse(read(`${stem}.input.json`)) }));
}

/** Applies a unified diff of one file, and insists that it fits. */
function applyPatch(source, patch) {
  const lines = source.split('\n');
  let at = 0;
  for (const line of patch.split('\n').slice(2)) {
    if (line.startsWith('@@')) at = Number(/\+(\d+)/.exec(line)[1]) - 1;
    else if (line.startsWith('+')) lines.splice(at++, 0, line.slice(1));
    else if (line === '' || line.startsWith('\\')) continue;
    else if (lines[at] !== line.slice(1)) throw new CliFailure(`this patch does not apply:\n${patch}`);
    else if (line.startsWith('-')) lines.splice(at, 1);
    else at++;
  }
  return lines.join('\n');
}

function checkGenerated(cli, tally, seed) {
  const { source, inputs } = generate(seed);
  tally.check(`seed ${seed}: locations`, source, () => compareLocations(cli, source, inputs[0]));
  for (const input of inputs) {
    tally.check(`seed ${seed}: input ${JSON.stringify(input)}`, source, () =>
      againstNode(runInDuktape(cli, source, input), source, input),
    );
  }
}

/** Lists the mutants of an example once for each set of options. */
function mutantLister(cli) {
  const known = new Map();
  return ({ name, source, input }, options) => {
    const key = [name, ...options].join(' ');
    if (!known.has(key)) {
      const { locations } = cli.report('mutants', source, input, ...options);
      known.set(key, locations.flatMap(({ mutants }) => mutants));
    }
    return known.get(key);
  };
}

/** One mutant of one example, chosen by the seed. */
function checkMutant(cli, tally, seed, examples, listMutants) {
  const random = new Random(seed);
  const example = random.pick(examples);
  const { name, source, input } = example;
  const options = random.chance(30) ? ['--wide'] : [];
  const { id } = random.pick(listMutants(example, options));
  const { patch } = cli.report('mutants', source, input, '--show', id, ...options);
  tally.check(`seed ${seed}: mutants ${[name, '--show', id, ...options].join(' ')}`, patch, () => {
    const mutant = applyPatch(source, patch);
    const mbfl = runInDuktape(cli, mutant, input);
    // Asking Duktape first spares Node.js the endless loops, some of which would use up its memory.
    if (mbfl === 'timeout') return null;
    const answers = againstNode(mbfl, mutant, input);
    return answers.node === 'timeout' ? null : answers;
  });
}

/** On the engine that mbfl chooses, against a Node.js of its own. */
function checkProject(cli, tally, title, files) {
  const folder = fs.mkdtempSync(path.join(cli.folder, 'project-'));
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  const [name] = Object.keys(files);
  const main = path.join(folder, name);
  const script = `import('./${name}').then((main) => main.default())
    .then((result) => console.log(util.inspect(result, { breakLength: Infinity })))`;
  tally.check(title, files[name], () => ({
    mbfl: cli.call('run', main, '[]', '--oracle', main).program,
    node: spawnSync(process.execPath, ['--eval', script], { cwd: folder, encoding: 'utf8', timeout: CLI_TIMEOUT_MS }).stdout.trim(),
  }));
}

function compareAll(cli, first, seeds) {
  const tally = new Tally();
  for (const [title, files] of Object.entries(PROJECTS)) checkProject(cli, tally, title, files);
  const examples = readCases('example');
  for (const { name, source, input } of [...examples, ...readCases('bench/cases/corpus')]) {
    tally.check(`${name}: locations`, source, () => compareLocations(cli, source, input));
  }
  const listMutants = mutantLister(cli);
  for (let seed = first; seed < first + seeds; seed++) {
    checkGenerated(cli, tally, seed);
    checkMutant(cli, tally, seed, examples, listMutants);
  }
  return tally;
}

function readArguments() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { seeds: { type: 'string', default: String(DEFAULT_SEEDS) }, first: { type: 'string', default: '1' } },
  });
  if (positionals.length !== 1) throw new Error('name one mbfl-cli');
  if (!/^\d+$/.test(values.seeds) || !/^\d+$/.test(values.first)) throw new Error('--seeds and --first take integers');
  fs.accessSync(positionals[0], fs.constants.X_OK);
  return { binary: path.resolve(positionals[0]), seeds: Number(values.seeds), first: Number(values.first) };
}

function main() {
  let options;
  try {
    options = readArguments();
  } catch (error) {
    console.error(`${error.message}\n${USAGE}`);
    return 2;
  }
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'mbfl-differential-'));
  try {
    const { passed, failed, skipped } = compareAll(new Cli(options.binary, folder), options.first, options.seeds);
    if (skipped > 0) console.log(`Skipped ${skipped} mutants that time out.`);
    console.log(`${passed} passed, ${failed} failed`);
    return failed > 0 ? 1 : 0;
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

process.exitCode = main();
