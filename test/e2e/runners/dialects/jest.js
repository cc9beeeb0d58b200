'use strict';

/** @type {import('../conformance.js').Dialect} */
module.exports = {
  runner: 'jest',
  command: 'jest',
  header: '',
  test: (name, body) => `it(${name}, async () => { ${body} });`,
  skipped: (name, body) => `it.skip(${name}, async () => { ${body} });`,
  equal: (actual, expected) => `expect(${actual}).toBe(${expected});`,
  beforeEach: (body) => `beforeEach(() => { ${body} });`,
};
