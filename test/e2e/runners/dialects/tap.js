'use strict';

/** @type {import('../conformance.js').Dialect} */
module.exports = {
  runner: 'tap',
  command: 'tap',
  header: "const tap = require('tap');",
  test: (name, body) => `tap.test(${name}, async (t) => { ${body} });`,
  skipped: (name, body) => `tap.skip(${name}, async (t) => { ${body} });`,
  equal: (actual, expected) => `t.equal(${actual}, ${expected});`,
  beforeEach: (body) => `tap.beforeEach(async () => { ${body} });`,
};
