// Writes a case again with a program or an input of ten times the size.
'use strict';
const fs = require('node:fs');
const { fileOf } = require('./cases');

/** @typedef {import('./cases').Case} Case */

const FACTOR = 10;
const COPIES = Array.from({ length: FACTOR }, (_, index) => index + 1);

/** The core subset cannot list an object's keys, so this copies arrays, at any depth, and shares objects. */
const COPY_FUNCTION = `function copyArgument(value) {
  if (!Array.isArray(value)) return value;
  const copy = [];
  for (const item of value) copy.push(copyArgument(item));
  return copy;
}
`;

/** Loads acorn on first use, so that the other sections run without it. @param {string} source */
const parse = (source) => require('../baseline/semantics').parse(source);

/** @param {Case} one @param {string} suffix */
const read = (one, suffix) => fs.readFileSync(fileOf(one, suffix), 'utf8');

/** Yields the identifiers under a syntax node that name a variable or a function, and not only a property. */
function* variablesIn(node, shorthand = false) {
  if (node.type === 'Identifier') yield { name: node.name, end: node.end, shorthand };
  for (const [field, child] of Object.entries(node)) {
    const isPropertyName = (field === 'key' || field === 'property') && !node.computed;
    if (typeof child === 'object' && child !== null && !isPropertyName) yield* variablesIn(child, node.shorthand);
  }
}

/** Appends `_number` to the name of every function, keeping each line where it is. @param {string} source @param {number} number */
function renamed(source, number) {
  const tree = parse(source);
  const functions = new Set(tree.body.map((declaration) => declaration.id.name));
  const uses = [...variablesIn(tree)].filter(({ name }) => functions.has(name)).sort((a, b) => b.end - a.end);
  let text = source;
  for (const { name, end, shorthand } of uses) text = `${text.slice(0, end)}${shorthand ? `: ${name}` : ''}_${number}${text.slice(end)}`;
  return `${text.trimEnd()}\n`;
}

/** An entry point that calls every copy of the given program's. @param {string} source */
function entryFor(source) {
  const [{ id, params }] = parse(source).body;
  const names = params.map((_, index) => `argument${index + 1}`);
  const calls = COPIES.map((number) => `    ${id.name}_${number}(${names.map((name) => `copyArgument(${name})`).join(', ')}),\n`);
  return `function runCopies(${names.join(', ')}) {\n  return [\n${calls.join('')}  ];\n}\n${COPY_FUNCTION}`;
}

/** @param {Case} one @param {{program: string, oracle: string, input: string}} texts @returns {Case} */
function write(one, { program, oracle, input }) {
  fs.writeFileSync(fileOf(one, '.js'), program);
  fs.writeFileSync(fileOf(one, '.oracle.js'), oracle);
  fs.writeFileSync(fileOf(one, '.input.json'), input);
  fs.writeFileSync(fileOf(one, '.fault.json'), JSON.stringify({ fault: one.fault }));
  return one;
}

/** Ten copies of the program under one entry point. Only the first has the fault. @param {Case} one @param {string} folder */
function withLargerProgram(one, folder) {
  const [faulty, correct] = [read(one, '.js'), read(one, '.oracle.js')];
  const entry = entryFor(correct);
  const startingWith = (first) => entry + COPIES.map((number) => renamed(number === 1 ? first : correct, number)).join('');
  const fault = one.fault.map((line) => line + entry.split('\n').length - 1);
  const texts = { program: startingWith(faulty), oracle: startingWith(correct), input: read(one, '.input.json') };
  return write({ ...one, name: `${one.name}-larger-program`, folder, fault }, texts);
}

/** The first argument, a list of commands or a text, ten times over. @param {Case} one @param {string} folder */
function withLargerInput(one, folder) {
  const [commands, ...rest] = JSON.parse(read(one, '.input.json'));
  const repeated = typeof commands === 'string' ? commands.repeat(FACTOR) : COPIES.flatMap(() => commands);
  const texts = { program: read(one, '.js'), oracle: read(one, '.oracle.js'), input: JSON.stringify([repeated, ...rest]) };
  return write({ ...one, name: `${one.name}-larger-input`, folder }, texts);
}

module.exports = { FACTOR, withLargerInput, withLargerProgram };
