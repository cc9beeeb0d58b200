'use strict';

/** @type {import('../conformance.js').Dialect} */
module.exports = {
  runner: 'vitest',
  command: 'vitest',
  extension: 'mjs',
  header: `import { createRequire } from 'node:module';
    import { beforeEach, expect, it } from 'vitest';
    const require = createRequire(import.meta.url);`,
  test: (name, body) => `it(${name}, async () => { ${body} });`,
  skipped: (name, body) => `it.skip(${name}, async () => { ${body} });`,
  equal: (actual, expected) => `expect(${actual}).toBe(${expected});`,
  beforeEach: (body) => `beforeEach(() => { ${body} });`,
};
