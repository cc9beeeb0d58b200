#!/usr/bin/env node
// Lays out the npm releases that a manifest names, and checks that they behave as it says.
//   unpack.js MANIFEST DIR
// For a bug (first.json, second.json), DIR/<id>/ gets faulty/ and fixed/ (the two releases) and input.json, and both
// outputs must be the recorded ones. For a style (styles.json), DIR/<id>/ gets the release itself and inputs.json, and
// no input may throw. An input is a list of arguments. Each release gets a case-entry file whose default export is the
// function to call; it may return a promise. The releases are other people's code: keep DIR out of version control.
// The manifests' fault lines and summaries are model-labelled, from the diff between the two releases.
'use strict';
const fs = require('fs');
const path = require('path');
const { pathToFileURL } = require('url');
const { inspect } = require('util');
const { download } = require('./download');

const readJson = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));
const writeJson = (file, value) => fs.writeFileSync(file, `${JSON.stringify(value)}\n`);

const entryIn = (dir, item) => path.join(dir, item.module === 'esm' ? 'case-entry.mjs' : 'case-entry.cjs');

function entrySource(item) {
  const esm = item.module === 'esm';
  const main = JSON.stringify(`./${item.main}`);
  const driver = item.driver?.replace(/^module\.exports\s*=\s*/, '').replace(/;\s*$/, '');
  const callee = driver ? 'drive' : item.entry === 'default' && !esm ? 'lib' : `lib.${item.entry}`;
  return [
    esm ? `import * as lib from ${main};` : `var lib = require(${main});`,
    ...(driver ? [`var drive = ${driver};`] : []),
    `${esm ? 'export default' : 'module.exports ='} function () {`,
    `  return ${callee}.apply(lib, [${driver ? 'lib' : ''}].concat([].slice.call(arguments)));`,
    '};\n',
  ].join('\n');
}

// Downloads a release into dir unless it is there already, and returns the path of its case-entry file.
function unpackRelease(item, version, dir) {
  const entry = entryIn(dir, item);
  if (!fs.existsSync(entry)) {
    fs.mkdirSync(dir, { recursive: true });
    download(item.package, version, dir);
    // Some releases ship ES modules as .js files for bundlers; Node.js needs to be told.
    const metadata = path.join(dir, 'package.json');
    if (item.module === 'esm') writeJson(metadata, { ...readJson(metadata), type: 'module' });
  }
  fs.writeFileSync(entry, entrySource(item));
  return entry;
}

async function outputOf(file, input) {
  const { default: entry } = await import(pathToFileURL(file));
  try {
    return inspect(await entry(...structuredClone(input)), { depth: null, maxArrayLength: null, maxStringLength: null, breakLength: Infinity });
  } catch (error) {
    return `throw: ${error.name}: ${error.message}`;
  }
}

async function unpackBug(bug, dir) {
  const problems = [];
  for (const side of ['faulty', 'fixed']) {
    const output = await outputOf(unpackRelease(bug, bug[side], path.join(dir, side)), bug.input);
    if (output !== bug[`${side}Output`]) problems.push(`the ${side} output is not the recorded one: ${output}`);
  }
  writeJson(path.join(dir, 'input.json'), bug.input);
  return problems;
}

async function unpackStyle(style, dir) {
  const problems = [];
  const entry = unpackRelease(style, style.version, dir);
  for (const [index, input] of style.inputs.entries()) {
    const output = await outputOf(entry, input);
    if (output.startsWith('throw: ')) problems.push(`input ${index + 1} gives ${output}`);
  }
  writeJson(path.join(dir, 'inputs.json'), style.inputs);
  return problems;
}

// Resolves to one { id, problems } for each entry of the manifest; problems lists the failed checks as text.
async function unpack(manifestPath, dir) {
  const results = [];
  for (const item of readJson(manifestPath)) {
    const unpackItem = item.inputs ? unpackStyle : unpackBug;
    results.push({ id: item.id, problems: await unpackItem(item, path.resolve(dir, item.id)) });
  }
  return results;
}

async function main(args) {
  if (args.length !== 2) {
    console.error('usage: unpack.js MANIFEST DIR');
    process.exitCode = 2;
    return;
  }
  for (const { id, problems } of await unpack(...args)) {
    console.log(`${id}: ${problems.join('; ') || 'ok'}`);
    if (problems.length) process.exitCode = 1;
  }
}

module.exports = { entryIn, outputOf, unpack };
if (require.main === module) main(process.argv.slice(2));
