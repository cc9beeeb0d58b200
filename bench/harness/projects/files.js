// The text of a project's files.
'use strict';
const { inspect } = require('node:util');
const { parse } = require('../../baseline/semantics');

/** @typedef {import('./judge').Test} Test */

/** @param {any} value @returns {string} source text */
function literal(value) {
  if (typeof value !== 'object' || value === null) return inspect(value, { maxStringLength: null, breakLength: Infinity });
  if (Array.isArray(value)) {
    const items = Array.from(value, (item, index) => (index in value ? literal(item) : ''));
    const list = `[${items.join(', ')}${items.at(-1) === '' ? ',' : ''}]`;
    const extras = Object.entries(value).filter(([key]) => !/^(0|[1-9]\d*)$/.test(key));
    return extras.length > 0 ? `Object.assign(${list}, ${literal(Object.fromEntries(extras))})` : list;
  }
  const keyOf = (key) => (key === '__proto__' ? `['${key}']` : /^[a-z_]\w*$/i.test(key) ? key : literal(key));
  const fields = Object.entries(value).map(([key, field]) => `${keyOf(key)}: ${literal(field)}`);
  return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
}

/** A long list gets a line for each item. @param {any} value */
function block(value) {
  const text = literal(value);
  const isDense = Array.isArray(value) && Object.keys(value).join() === [...value.keys()].join();
  return isDense && text.length > 100 ? `[\n${value.map((item) => `      ${literal(item)},\n`).join('')}    ]` : text;
}

/** @param {string} call @param {Test['expected']} expected */
function assertion(call, { kind, value }) {
  if (kind === 'return') return `const expected = ${block(value)};\n    assert.deepStrictEqual(${call}, expected);`;
  if (kind === 'throw') return `assert.throws(() => ${call}, (thrown) => isDeepStrictEqual(thrown, ${literal(value)}));`;
  const [name, message] = value.split(/: (.*)/s);
  return `assert.throws(() => ${call}, ${literal({ name, message })});`;
}

/** @param {Test} test @param {number} index */
function testCase({ input, expected }, index) {
  const title = `scenario ${index + 1}`;
  const call = `run(${['input', ...input.slice(1).map(literal)].join(', ')})`;
  return { title, text: `  it('${title}', () => {\n    const input = ${block(input[0])};\n    ${assertion(call, expected)}\n  });\n` };
}

/**
 * @param {string} name
 * @param {string} program
 * @param {Test[]} tests
 * @returns {{files: Record<string, string>, source: string, failing: string[]}} texts by path, the program's path, and titles
 */
function projectFiles(name, program, tests) {
  const source = `src/${name}.js`;
  const cases = tests.map(testCase);
  const header = [
    "'use strict';",
    "const assert = require('node:assert');",
    ...(tests.some(({ expected }) => expected.kind === 'throw') ? ["const { isDeepStrictEqual } = require('node:util');"] : []),
    `const run = require('../${source}');`,
  ];
  const files = {
    'package.json': `${JSON.stringify({ name, private: true, main: source, scripts: { test: 'mocha' } }, null, 2)}\n`,
    // The directive shares the first line, so that every statement keeps its line.
    [source]: `'use strict'; ${program.trimEnd()}\n\nmodule.exports = ${parse(program).body[0].id.name};\n`,
    [`test/${name}.test.js`]: `${header.join('\n')}\n\ndescribe('${name}', () => {\n${cases.map(({ text }) => text).join('\n')}});\n`,
  };
  return { files, source, failing: cases.filter((_, index) => tests[index].verdict === 'fails').map(({ title }) => title) };
}

module.exports = { projectFiles };
