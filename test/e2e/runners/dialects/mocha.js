'use strict';

/** @type {import('../conformance.js').Dialect} */
module.exports = {
  runner: 'mocha',
  command: 'mocha',
  header: "const assert = require('assert');",
  test: (name, body) => `it(${name}, async () => { ${body} });`,
  skipped: (name, body) => `it.skip(${name}, async () => { ${body} });`,
  equal: (actual, expected) => `assert.strictEqual(${actual}, ${expected});`,
  beforeEach: (body) => `beforeEach(() => { ${body} });`,
};
