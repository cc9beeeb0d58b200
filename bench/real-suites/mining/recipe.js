// How to run some test files of a release, which seldom ships its own set-up.
'use strict';
const { entryOf, importsOf } = require('./imports');

/** @typedef {import('./releases').Release} Release */
/** @typedef {Pick<import('../unpack').Bug, 'runner' | 'transform' | 'command' | 'install' | 'remove' | 'files'>} Recipe */
/** @typedef {{release: Release, tests: string[], needsDom: boolean, isModern: boolean}} Need */

/** Runners that mbfl does not know, and what needs a browser, a device or a native build. */
const OUT_OF_REACH = /^(bun:|uvu|brittle|@hapi\/lab|lab$|aegir|@japa|vows|nodeunit|qunit|react-native|expo|puppeteer|@?playwright|electron|next$|webpack|.*sqlite|canvas|sharp|ember|@angular)/;
const IMPORTED_RUNNERS = { 'node:test': 'node:test', tap: 'tap', tape: 'tape', ava: 'ava', vitest: 'vitest', '@jest/globals': 'jest', mocha: 'mocha' };
const SET_UP = /^(tsconfig.*\.json|\.swcrc|\.babelrc.*|(babel|jest|vite|vitest)\.config\.\w+|\.taprc|\.nycrc.*)$/;
const COMPILED = /^(dist|build|lib|es|esm|cjs|umd|types)([-.]\w+)*$/;

/** @param {Need} need */
function jestRecipe({ release, tests, needsDom, isModern }) {
  const parser = { syntax: 'typescript', tsx: !release.isTypeScript || release.sources.some((file) => file.endsWith('x')), decorators: true };
  const swc = ['@swc/jest', { swcrc: false, jsc: { parser, target: 'es2022', transform: { react: { runtime: 'automatic' } } }, module: { type: 'commonjs' } }];
  const config = {
    testMatch: ['**/*.[jt]s?(x)'],
    transform: isModern ? { '\\.[jt]sx?$': swc } : {},
    moduleNameMapper: release.isTypeScript ? { '^(\\..*)\\.js$': ['$1.js', '$1'], [`^${release.manifest.name}$`]: `<rootDir>/${entryOf(release)}` } : undefined,
    testEnvironment: needsDom ? 'jsdom' : undefined,
  };
  return {
    transform: isModern ? 'swc' : undefined,
    command: ['npx', 'jest', '--config', 'jest.json', '--runTestsByPath', ...tests],
    install: ['jest@29.7.0', ...isModern ? ['@swc/core@1.7.26', '@swc/jest@0.2.36'] : [], ...needsDom ? ['jest-environment-jsdom@29.7.0'] : []],
    files: { 'jest.json': JSON.stringify(config) },
  };
}

/** @param {Need} need */
function vitestRecipe({ release, tests, needsDom }) {
  const test = { globals: true, include: tests, environment: needsDom ? 'jsdom' : undefined };
  const alias = `{ find: /^${release.manifest.name.replace('/', '\\/')}$/, replacement: '/${entryOf(release)}' }`;
  return {
    transform: 'esbuild',
    command: ['npx', 'vitest', 'run'],
    install: ['vitest@2.1.9', ...needsDom ? ['jsdom@24.1.3'] : []],
    files: { 'vitest.config.mjs': `export default { esbuild: { jsx: 'automatic' }, resolve: { alias: [${alias}] }, test: ${JSON.stringify(test)} };\n` },
  };
}

/** @param {Need} need @param {string[]} command @param {string[]} install */
function withTsx({ release, tests }, command, install) {
  if (!release.isTypeScript) return { command: [...command, ...tests], install };
  const paths = { [release.manifest.name]: [`./${entryOf(release)}`] };
  const files = { 'tsconfig.json': JSON.stringify({ compilerOptions: { paths } }) };
  return { transform: 'tsx', command: [...command, '--import=tsx', ...tests], install: [...install, 'tsx@4.19.2'], files };
}

/** @param {Need} need */
function mochaRecipe(need) {
  const options = `${need.release.manifest.scripts?.test} ${need.release.read('test/mocha.opts')}`;
  const style = /(?:--ui|-u) (\w+)/.exec(options)?.[1];
  const should = /(--require|-r) should\b/.test(options);
  const command = ['npx', 'mocha', '--no-config', '--no-package', '--exit', ...style ? ['--ui', style] : [], ...should ? ['--require', 'should'] : []];
  return withTsx(need, command, ['mocha@10.8.2', ...should ? ['should@13.2.3'] : []]);
}

/** @type {Record<string, (need: Need) => Omit<Recipe, 'runner' | 'remove'>>} */
const RUNNERS = {
  vitest: vitestRecipe,
  jest: jestRecipe,
  mocha: mochaRecipe,
  jasmine: ({ tests }) => ({ command: ['npx', 'jasmine', ...tests], install: ['jasmine@5.13.0'] }),
  'node:test': (need) => withTsx(need, ['node', '--test'], []),
  tap: ({ tests }) => ({ command: ['npx', 'tap', '--no-coverage', '--no-check-coverage', '-R', 'tap', ...tests], install: ['tap@16.3.10'] }),
  tape: ({ tests }) => ({ command: ['npx', 'tape', ...tests], install: ['tape@5.9.0'] }),
  ava: ({ tests }) => ({ command: ['npx', 'ava', ...tests], install: ['ava@5.3.1'] }),
};

/** @param {Release} release @param {string} test */
function runnerOf(release, test) {
  const imported = [...importsOf(release, [test]).packages].find((name) => name in IMPORTED_RUNNERS);
  const declared = JSON.stringify([release.manifest.scripts, release.manifest.devDependencies]);
  const usesGlobalExpect = /\bexpect\(.*\)\s*\.to[A-Z]/.test(release.read(test));
  const likely = usesGlobalExpect ? ['vitest', 'jest', 'jasmine'] : ['mocha', 'vitest', 'jest'];
  return IMPORTED_RUNNERS[imported] ?? likely.find((name) => declared.includes(name)) ?? (usesGlobalExpect ? 'jest' : 'mocha');
}

/** The newest compatible release will do, and lets many cases share one installation. @param {string} name @param {string} range */
function specOf(name, range = '') {
  const series = /^[\^~>= ]*(0\.0\.\d+|0\.\d+|\d+)/.exec(range.split('||').at(-1))?.[1];
  return `${name}@${series ?? 'latest'}`;
}

/**
 * @param {Release} release @param {string[]} tests of one runner
 * @returns {Recipe | undefined} nothing if the tests are out of reach. Its `install` may hold ranges of versions.
 */
function recipeFor(release, tests) {
  const { files, packages } = importsOf(release, tests);
  if ([...packages].some((name) => OUT_OF_REACH.test(name))) return undefined;
  const runner = runnerOf(release, tests[0]);
  const needsDom = tests.some((test) => /@testing-library|\b(document|window)\./.test(release.read(test)));
  const isModern = release.isTypeScript || [...files].some((file) => /^(import|export) /m.test(release.read(file)));
  const recipe = RUNNERS[runner]({ release, tests, needsDom, isModern });

  const { dependencies, devDependencies, peerDependencies } = release.manifest;
  const ranges = { ...peerDependencies, ...devDependencies, ...dependencies };
  const wanted = [...packages].filter((name) => !(name in IMPORTED_RUNNERS) && !name.includes(':'));
  const topOf = (file) => file.split('/')[0];
  const isUnused = (top) => COMPILED.test(top) && isModern && ![...files].some((file) => topOf(file) === top);
  const remove = [...new Set(release.files.map(topOf))].filter((top) => SET_UP.test(top) || isUnused(top));
  return { runner, ...recipe, install: [...recipe.install, ...wanted.map((name) => specOf(name, ranges[name]))].sort(), remove };
}

module.exports = { recipeFor, runnerOf };
