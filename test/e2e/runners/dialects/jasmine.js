'use strict';

/** @type {import('../conformance.js').Dialect} */
module.exports = {
  runner: 'jasmine',
  command: 'jasmine',
  header: '',
  test: (name, body) => `it(${name}, async () => { ${body} });`,
  skipped: (name, body) => `xit(${name}, async () => { ${body} });`,
  equal: (actual, expected) => `expect(${actual}).toBe(${expected});`,
  beforeEach: (body) => `beforeEach(() => { ${body} });`,
};
