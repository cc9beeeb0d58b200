// What is particular to Jasmine. Usage: node jasmine.js PATH_TO_MBFL_CLI
'use strict';
const assert = require('node:assert/strict');
const { join } = require('node:path');
const { describe, it } = require('node:test');
const { MARK, ONE_RUN, assertReplayed, localize, modules, runSuite } = require('../project.js');

const version = parseInt(require(join(modules, 'jasmine/package.json')).version);
/** Line 2 has the fault. */
const SOURCE = 'exports.isAdult = function (age) {\n  return age > 18;\n};\n';
const HEADER = `${MARK} const ages = require('./age.js');`;

/** @param {string} specs @param {Record<string, string>} [others] */
const project = (specs, others) => ({ 'age.js': SOURCE, 'a.js': `${HEADER}\n${specs}`, ...others });

describe('jasmine', () => {
  it('runs the chosen specs in order and to the end, whatever the configuration says', async () => {
    const settings = { random: true, stopOnSpecFailure: true };
    const files = project(`it('chosen and failing', () => expect(ages.isAdult(limit())).toBe(true));
      for (const word of 'abcdef') it('chosen ' + word, () => mark(word));
      it('other', () => mark('other'));`, {
      'limit.js': 'globalThis.limit = () => 9 + 9;',
      'settings.json': JSON.stringify({ spec_files: ['a.js'], helpers: ['limit.js'], ...settings, env: settings }),
    });
    const command = `jasmine --config=settings.json --filter=chosen --fail-fast${version >= 5 ? ' --parallel=2' : ''}`;
    const { failing, marks, report } = await localize(command, files, { options: ONE_RUN });
    assert.deepEqual([failing, marks.join('')], [['chosen and failing'], 'abcdef']);
    assert.deepEqual([...new Set(report.ranking.map(({ file }) => file))], ['age.js']);
  });

  it('knows each way in which a spec fails or is left out', async () => {
    const { failures, report, marks } = await localize('jasmine a.js', project(`
      it('unfocused', () => mark('unfocused'));
      fdescribe('a', () => {
        it('changed value', () => { const list = [ages.isAdult(18)]; expect(list).toEqual([true]); list.pop(); });
        it('fail', () => fail('on purpose'));
        it('done', (done) => setTimeout(() => done.fail(new Error('late'))));
        it('stray rejection', () => void Promise.reject(new Error('stray')));
        it('pending', () => pending());
        it('pass', () => expect(1).toBe(1));
        describe('blocked', () => {
          beforeAll(() => { throw new Error('no set-up'); });
          describe('inner', () => { beforeAll(() => mark('hook')); it('spec', () => mark('blocked')); });
        });
      });`), { options: ONE_RUN });
    const told = Object.fromEntries(failures.map(({ name, actual, message }) => [name, actual || message]));
    assert.deepEqual(told, {
      'a changed value': '[ false ]',
      'a fail': 'Failed: on purpose',
      'a done': 'late',
      'a stray rejection': 'stray',
      'a blocked inner spec': 'no set-up',
    });
    assert.deepEqual([report.stats.tests, marks], [6, []]);
  });

  it('gives each replay its own spies, clock, matchers and context', async () => {
    const { first, fix, notes, marks } = await localize('jasmine a.js', project(`describe('a person', () => {
      beforeAll(function () { this.age = 17; });
      beforeEach(function () {
        this.age++;
        spyOn(ages, 'isAdult').and.callThrough();
        jasmine.addMatchers({ toBeAdult: () => ({ compare: (age) => ({ pass: ages.isAdult(age) }) }) });
        jasmine.clock().install();
      });
      afterEach(() => jasmine.clock().uninstall());
      it('comes of age', function (done) {
        setTimeout(() => { expect(this.age).toBeAdult(); mark('timer ' + process.pid); done(); }, 1e6);
        jasmine.clock().tick(1e6);
      });
      it('was a child', async function () {
        expect(this.age - 1).not.toBeAdult();
        expect(this.age + 1).toBeAdult();
        expect(ages.isAdult).toHaveBeenCalledTimes(2);
        if (globalThis.expectAsync) await expectAsync(Promise.resolve(this.age)).toBeResolvedTo(18);
        mark('child ' + process.pid);
      });
    });`));
    assert.deepEqual([first, fix, notes], ['age.js:2', 'return age >= 18;', []]);
    assertReplayed(marks, 'timer');
    assertReplayed(marks, 'child');
  });

  it('replays an ES module, with the before-all hook that failed', { skip: version < 4 }, async () => {
    const { fix, failures, marks } = await localize('jasmine a.mjs', {
      'age.js': SOURCE,
      'a.mjs': `import { createRequire } from 'node:module';
        const require = createRequire(import.meta.url);
        ${HEADER}
        beforeAll(() => { mark('hook ' + process.pid); expect([17, 18, 19].map(ages.isAdult)).toEqual([false, true, true]); });
        it('needs the hook', () => {});`,
    });
    assert.deepEqual([fix, failures.map(({ file }) => file)], ['return age >= 18;', ['a.mjs']]);
    assertReplayed(marks, 'hook');
  });

  it('names a file that cannot load', async () => {
    const { stderr } = await runSuite('jasmine a.js b.js', project("it('passes', () => {});", { 'b.js': "throw new Error('broken');" }));
    assert.match(stderr, /the suite cannot load: b\.js: .*broken/);
  });
});
