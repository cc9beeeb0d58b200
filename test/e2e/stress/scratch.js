// A scenario's own folders. Every run of mbfl in them must leave no process, no temporary file and no change behind.
'use strict';
const assert = require('node:assert');
const { execFileSync, spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const { text } = require('node:stream/consumers');
const { MARK, PATIENCE_IN_SECONDS, killIfAlive, markedProcesses, poll, until } = require('./processes.js');

const SECONDS_TO_CLEAN_UP = 10;
/** Of a larger file, only the size is compared. */
const MAX_COMPARED_BYTES = 1 << 24;

/** Each entry's mode, and its bytes or the target of its link. */
function snapshot(folder, prefix = '') {
  return Object.fromEntries(fs.readdirSync(folder).flatMap((name) => {
    const file = path.join(folder, name);
    const status = fs.lstatSync(file);
    const bytes = () => (status.size > MAX_COMPARED_BYTES ? status.size : fs.readFileSync(file, 'latin1'));
    const content = status.isSymbolicLink() ? fs.readlinkSync(file) : status.isFile() ? bytes() : '';
    const inside = status.isDirectory() ? Object.entries(snapshot(file, `${prefix}${name}/`)) : [];
    return [[prefix + name, `${status.mode} ${content}`], ...inside];
  }));
}

/** `ending` is an exit status, or the name of a signal. */
function assertEnds(result, ending, pattern = /^/) {
  const printed = result.stdout + result.stderr;
  assert.ok(result.ending === ending, `it ends with ${result.ending}, not ${ending}:\n${printed.slice(0, 2000)}`);
  assert.ok(pattern.test(printed), `it does not print ${pattern}:\n${printed.slice(0, 2000)}`);
  if (ending === 2) assert.match(result.stderr, /^mbfl-cli: /);
}

class Scratch {
  /** Root may give a `user`, the id to run mbfl with. */
  constructor(cli, root, user) {
    this.user = user;
    this.cli = cli;
    this.root = root;
    this.environment = { ...process.env, [MARK]: root, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
    this.useFolders('project', 'temporary');
  }

  useFolders(project, temporary) {
    this.project = path.join(this.root, project);
    this.temporary = path.join(this.root, temporary);
    for (const folder of [this.project, this.temporary]) fs.mkdirSync(folder, { recursive: true });
    Object.assign(this.environment, { PWD: this.project, TMPDIR: this.temporary });
  }

  path(name) {
    return path.join(this.project, name);
  }

  read(name) {
    return fs.readFileSync(this.path(name), 'utf8');
  }

  /** A file's content is text, bytes, or `{ linkTo: target }`. */
  write(files) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
      if (content.linkTo) fs.symlinkSync(content.linkTo, this.path(name));
      else fs.writeFileSync(this.path(name), content);
    }
  }

  git(...words) {
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
    execFileSync('git', [...identity, ...words], { cwd: this.project, env: this.environment, stdio: 'pipe' });
  }

  commit(files) {
    this.write(files);
    this.git('init');
    this.git('add', '.');
    this.git('commit', '--message', 'Good');
  }

  processes() {
    return markedProcesses(this.root);
  }

  /** Undefined if `child` ends before there is one. */
  async processLike(pattern, child) {
    let found;
    await until(`${pattern} runs`, () => {
      found = this.processes().find(({ command }) => pattern.test(command));
      return found || child.exitCode !== null;
    });
    return found;
  }

  hasProgram(name) {
    return this.environment.PATH.split(path.delimiter).some((folder) => fs.existsSync(path.join(folder, name)));
  }

  /**
   * Runs mbfl, and checks what it leaves behind.
   * `writes` names the files that it may change. `shell` is a script that starts it as "$@". `meanwhile` gets the child.
   * With `keepsOwner`, the project is not given to the user.
   */
  async run(words, { writes = [], shell, closesStdout, meanwhile, keepsOwner } = {}) {
    if (this.user) this.#giveTo(this.user, keepsOwner);
    const before = snapshot(this.project);
    const [program, ...rest] = [...(shell ? ['/bin/sh', '-c', shell, 'sh'] : []), this.cli, ...words];
    const child = spawn(program, rest, {
      cwd: this.project, env: this.environment, timeout: PATIENCE_IN_SECONDS * 1000, killSignal: 'SIGKILL', uid: this.user, gid: this.user,
    });
    if (closesStdout) child.stdout.destroy();
    try {
      const [[status, signal], stdout, stderr] = await Promise.all([
        once(child, 'exit'), closesStdout ? '' : text(child.stdout), text(child.stderr), meanwhile?.(child),
      ]);
      await this.#assertTidy(before, writes);
      return { ending: signal ?? status, stdout, stderr };
    } finally {
      for (const { pid } of this.processes()) killIfAlive(pid);
    }
  }

  /** Runs a command that must succeed, and returns its JSON report. */
  async report([command, ...words], options) {
    const result = await this.run([command, '--format', 'json', ...words], options);
    assertEnds(result, 0);
    return JSON.parse(result.stdout);
  }

  #giveTo(user, keepsProject) {
    execFileSync('chown', ['-hR', `${user}:${user}`, this.root]);
    if (keepsProject) execFileSync('chown', ['-hR', '0:0', this.project]);
  }

  async #assertTidy(before, writes) {
    await poll(() => this.processes().length === 0, SECONDS_TO_CLEAN_UP);
    assert.deepStrictEqual({ processes: this.processes(), temporary: fs.readdirSync(this.temporary) }, { processes: [], temporary: [] });
    const after = snapshot(this.project);
    const changed = Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name] && !writes.includes(name));
    assert.ok(changed.length === 0, `it changed ${changed.join(', ')}`);
  }
}

module.exports = { Scratch, assertEnds, snapshot };
