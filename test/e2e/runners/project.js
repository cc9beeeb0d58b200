// Runs `mbfl-cli suite` on a scratch project that has the packages of this folder.
'use strict';
const assert = require('node:assert/strict');
const { execFile } = require('node:child_process');
const fs = require('node:fs');
const { tmpdir } = require('node:os');
const { delimiter, dirname, join, resolve } = require('node:path');

const cli = resolve(process.argv[2]);
/** RUNNER_MODULES names a node_modules with other versions. */
const modules = resolve(process.env.RUNNER_MODULES ?? join(__dirname, 'node_modules'));
const ONE_RUN = ['--technique', 'ochiai'];

/** As source text: `mark` leaves a word for the test here to read. */
const MARK = "const mark = (word) => require('fs').appendFileSync(process.env.MARKS, word + '\\n');";

/**
 * @param {string} command @param {Record<string, string>} files
 * @param {{options?: string[], variables?: Record<string, string>, within?: string, timeLimit?: number, jobs?: number, prepare?: (project: string) => void}} [settings]
 *   `options` are mbfl's, and `within` is the folder that it runs in
 * @returns {Promise<{stdout: string, stderr: string, marks: string[]}>}
 */
async function runSuite(command, files, { options = [], variables = {}, within = '', timeLimit = 240, jobs = 1, prepare } = {}) {
  const folder = fs.mkdtempSync(join(tmpdir(), 'mbfl-runners-'));
  try {
    const project = join(folder, 'project');
    for (const [name, text] of Object.entries({ 'package.json': '{}', ...files })) {
      fs.mkdirSync(dirname(join(project, name)), { recursive: true });
      fs.writeFileSync(join(project, name), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
    }
    if (prepare) prepare(project);
    else fs.symlinkSync(modules, join(project, 'node_modules'));
    const MARKS = join(folder, 'marks');
    fs.writeFileSync(MARKS, '');
    const env = { ...process.env, PATH: join(project, 'bin') + delimiter + process.env.PATH, MARKS, ...variables };
    // Jobs that write to one file take turns.
    const marking = jobs === 1 ? ['--allow-write', MARKS] : [];
    const args = ['suite', '--jobs', String(jobs), '--time-limit', String(timeLimit), ...marking, ...options, '--', ...command.split(' ')];
    const printed = await new Promise((done) => {
      execFile(cli, args, { cwd: join(project, within), env, maxBuffer: 1 << 26 }, (error, stdout, stderr) => done({ stdout, stderr }));
    });
    return { ...printed, marks: fs.readFileSync(MARKS, 'utf8').split('\n').slice(0, -1) };
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

/** As `runSuite`, for a project that must get a ranking. `notes` are those that neither a single run nor the system explains. */
async function localize(command, files, settings = {}) {
  const { stdout, stderr, marks } = await runSuite(command, files, { ...settings, options: ['--format', 'json', ...(settings.options ?? [])] });
  assert(stdout, stderr);
  const report = JSON.parse(stdout);
  const failures = report.groups.flatMap((group) => group.tests);
  const [first] = report.ranking;
  return {
    report,
    marks,
    failures,
    failing: failures.map(({ name }) => name).sort(),
    notes: report.notes.filter((note) => !/^(the tests ran once|there is no sandbox)/.test(note)),
    first: `${first.file}:${first.line}`,
    fix: first.fix?.after.trim(),
  };
}

/** Only a replay runs a test twice in one process. @param {string[]} marks each a name and a process id @param {string} name */
function assertReplayed(marks, name) {
  const own = marks.filter((mark) => mark.startsWith(`${name} `));
  assert(new Set(own).size < own.length, `no replay of "${name}" got to its end`);
}

module.exports = { MARK, ONE_RUN, assertReplayed, localize, modules, runSuite };
