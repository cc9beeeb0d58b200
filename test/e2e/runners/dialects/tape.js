'use strict';

/** @type {import('../conformance.js').Dialect} */
module.exports = {
  runner: 'tape',
  command: 'tape',
  header: "const test = require('tape');",
  // Version 4 does not end a test when its promise settles.
  test: (name, body) => `test(${name}, async (t) => { ${body} t.end(); });`,
  skipped: (name, body) => `test.skip(${name}, async (t) => { ${body} t.end(); });`,
  equal: (actual, expected) => `t.equal(${actual}, ${expected});`,
};
