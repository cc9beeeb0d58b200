'use strict';

/** @type {import('../conformance.js').Dialect} */
module.exports = {
  runner: 'ava',
  command: 'ava',
  extension: 'mjs',
  header: `import { createRequire } from 'node:module';
    import test from 'ava';
    const require = createRequire(import.meta.url);`,
  test: (name, body) => `test(${name}, async (t) => { ${body} });`,
  skipped: (name, body) => `test.skip(${name}, async (t) => { ${body} });`,
  equal: (actual, expected) => `t.is(${actual}, ${expected});`,
  beforeEach: (body) => `test.beforeEach(() => { ${body} });`,
};
