'use strict';

/** @type {import('../conformance.js').Dialect} */
module.exports = {
  runner: 'node --test',
  command: 'node --test',
  header: "const assert = require('assert'), { beforeEach, it } = require('node:test');",
  test: (name, body) => `it(${name}, async () => { ${body} });`,
  skipped: (name, body) => `it.skip(${name}, async () => { ${body} });`,
  equal: (actual, expected) => `assert.strictEqual(${actual}, ${expected});`,
  beforeEach: (body) => `beforeEach(() => { ${body} });`,
};
