// Random programs of the core subset, for comparing the engines.
//
// Every program ends: loops count their passes and calls spend fuel. The one exception is
// `endless`, which overflows the stack. Each function logs values in `out` and returns the log.
'use strict';
const { TYPES, call, expression, fill } = require('./expressions.js');
const { Random } = require('./random.js');
const { FAILURES, SCENARIOS } = require('./scenarios.js');

/** @typedef {import('./expressions.js').Signature} Signature */
/**
 * `own` holds the names that the current block declares or has used from outside: declaring one of
 * them would be a syntax error or put the use in a dead zone.
 * @typedef {import('./expressions.js').Context & {own: Set<string>, inLoop: boolean, freshName: () => string}} Block
 */

const EXPRESSION_DEPTH = 2;
const ENDLESS = 'function endless(n) {\nreturn endless(n + 1);\n}';

/** @param {Block} block @param {string} template */
const expand = (block, template) => fill(block, template, EXPRESSION_DEPTH);

/** @param {Block} block @param {readonly string[]} templates */
function scenario(block, templates) {
  const template = block.random.pick(templates);
  return expand(block, template.replaceAll('@', block.freshName()).replaceAll('#', block.freshName()));
}

/** Sometimes shadows an outer variable, keeping its type and whether it may be assigned. @param {Block} block */
function declaration(block) {
  const { random, variables, own } = block;
  const outer = variables.filter(({ name }) => !own.has(name));
  if (outer.length > 0 && random.chance(50)) {
    const { name, type, writable } = random.pick(outer);
    const value = expression({ ...block, variables: [] }, type, 0);
    return `${writable ? 'let' : 'const'} ${name} = ${value};`;
  }
  const keyword = random.pick(['let', 'let', 'const', 'var']);
  const declarators = random.several(1, 2, () => {
    const variable = { name: block.freshName(), type: random.pick(TYPES), writable: keyword !== 'const' };
    const value = variable.type === 'any' && variable.writable ? '' : expand(block, ` = <${variable.type}>`);
    variables.push(variable);
    return variable.name + value;
  });
  return `${keyword} ${declarators.join(', ')};`;
}

/** A statement that may stand as a body without braces. @param {Block} block */
function simpleStatement(block) {
  const { random } = block;
  if (block.inLoop && random.chance(15)) return expand(block, 'if (<boolean>) <break|continue>;');
  if (random.chance(2)) return expand(block, 'if (<boolean>) <return out|return out|return>;');
  if (block.callees.length > 0 && random.chance(10)) return `out.push(${call(block, random.pick(block.callees), 1)});`;
  if (random.chance(70)) return expand(block, 'out.push(<any>);');
  const { name, type } = random.pick(block.variables.filter(({ writable }) => writable));
  // Cutting keeps a value from multiplying in size on every pass of a loop.
  return expand(block, `${name} = <${type}>${type === 'string' || type === 'array' ? '.slice(0, 20)' : ''};`);
}

/** @param {Block} outer @param {number} depth @param {string} [prologue] */
function braces(outer, depth, prologue) {
  const block = { ...outer, variables: [...outer.variables], own: new Set(prologue?.match(/\w+/g)) };
  return ['{', prologue ?? [], statements(block, 1, 3, depth - 1), '}'].flat().join('\n');
}

/** @param {Block} block @param {number} depth */
function body(block, depth) {
  return block.random.chance(25) ? simpleStatement(block) : braces(block, depth);
}

/** @param {Block} block @param {number} depth */
function loop(block, depth) {
  const { random } = block;
  const name = block.freshName();
  const passes = random.below(4);
  /** @param {string} type @returns {Block} */
  const inside = (type) => ({
    ...block,
    inLoop: true,
    variables: [...block.variables, { name, type, writable: false }],
  });
  const keyword = random.pick(['let', 'var']);
  const count = block.freshName();
  return random.pick([
    () => `for (${keyword} ${name} = 0; ${name} < ${passes}; ${name}++) ${body(inside('number'), depth)}`,
    () => `let ${name} = ${passes};\nwhile (${name}-- > 0) ${body(inside('number'), depth)}`,
    () => `let ${name} = 0;\ndo ${body(inside('number'), depth)} while (++${name} < ${passes});`,
    () => `let ${name} = 0;\nfor (;;) ${braces(inside('number'), depth, `if (++${name} > ${passes}) break;`)}`,
    () =>
      `let ${count} = 0;\nfor (${random.pick([keyword, 'const'])} ${name} of ${expand(block, '<iterable>')}) ` +
      braces(inside('any'), depth, `if (++${count} > 4) break;\nout.push(${name});`),
  ])();
}

/** @param {Block} block @param {number} depth */
function conditional(block, depth) {
  const arms = block.random.several(1, 3, () => `if (${expand(block, '<any>')}) ${body(block, depth)}`);
  return [...arms, ...block.random.several(0, 1, () => body(block, depth))].join('\nelse ');
}

/** @param {Block} block @param {number} depth @returns {string} */
function statement(block, depth) {
  const { random } = block;
  if (depth > 0 && random.chance(30)) return random.pick([loop, loop, conditional, braces])(block, depth);
  if (random.chance(25)) return declaration(block);
  return random.chance(25) ? scenario(block, SCENARIOS) : simpleStatement(block);
}

/** @param {Block} block @param {number} least @param {number} most @param {number} depth */
function statements(block, least, most, depth) {
  return block.random.several(least, most, () => {
    const text = statement(block, depth);
    for (const word of text.match(/\w+/g) ?? []) block.own.add(word);
    return text;
  });
}

/** @param {Random} random @param {Signature} signature @param {Signature[]} callees */
function functionDeclaration(random, signature, callees) {
  const isEntry = !callees.includes(signature);
  const parameters = signature.parameters.map((type, index) => ({ name: `p${index}`, type, writable: true }));
  // Templates count on an assignable number and string.
  const variables = [
    ...parameters,
    { name: 'n', type: 'number', writable: true },
    { name: 's', type: 'string', writable: true },
  ];
  let names = 0;
  /** @type {Block} */
  const block = {
    random,
    variables,
    callees,
    own: new Set(variables.map(({ name }) => name)),
    inLoop: false,
    freshName: () => `v${names++}`,
  };
  return [
    `function ${signature.name}(${[...(isEntry ? [] : ['fuel']), ...parameters.map(({ name }) => name)].join(', ')}) {`,
    isEntry ? 'const fuel = 3;' : 'if (fuel <= 0) return null;',
    'const out = [];',
    fill({ ...block, variables: [] }, 'let n = <number>, s = <string>;', 0),
    ...(isEntry ? statements(block, 3, 8, 2) : statements(block, 1, 3, 1)),
    ...(isEntry && random.chance(12) ? [scenario(block, FAILURES)] : []),
    expand(block, random.pick(['return out;', 'return out;', 'return { out, n, s };', 'return [out, <any>];'])),
    '}',
  ].join('\n');
}

/** A JSON value of the type. @param {Random} random @param {string} type @param {number} depth @returns {unknown} */
function inputValue(random, type, depth) {
  const nested = () => inputValue(random, 'any', depth - 1);
  if (type === 'any') type = random.pick(depth > 0 ? TYPES : ['number', 'string', 'boolean']);
  if (type === 'number') return random.pick([0, 1, 2, -3, 17, 0.1, -2.5, 1e21, 1e23, 1e-7, 2 ** 31, 2 ** 53]);
  if (type === 'string')
    return random.pick(['', 'a', 'b,a', ' 12 ', 'Straße', 'x😀y', '日本', '\ud83d', '\0', 'it\'s "so"\n']);
  if (type === 'boolean') return random.chance(50);
  if (type === 'array') return random.several(0, 5, nested);
  if (type === 'object')
    return Object.fromEntries(random.several(0, 3, () => [random.pick(['b', 'a', '2', '1', 'a b', '😀']), nested()]));
  return null;
}

/** Indents by braces at the ends of lines, except inside a continued string. @param {string} text */
function indent(text) {
  let depth = 0;
  const lines = text.split(/(?<!\\)\n/).map((line) => {
    if (line.startsWith('}')) depth--;
    const indented = line && '  '.repeat(depth) + line;
    if (line.endsWith('{')) depth++;
    return indented;
  });
  return `${lines.join('\n')}\n`;
}

/**
 * The program of a seed, whose first function is the entry, and argument lists for it.
 * @param {number} seed
 * @returns {{source: string, inputs: unknown[][]}}
 */
function generate(seed) {
  const random = new Random(seed);
  const [entry, ...callees] = ['main', 'first', 'second']
    .slice(0, 1 + random.below(3))
    .map((name) => ({ name, parameters: random.several(1, 3, () => random.pick(TYPES)) }));
  const functions = [entry, ...callees].map((signature) => functionDeclaration(random, signature, callees));
  if (functions[0].includes('endless(')) functions.push(ENDLESS);
  const inputs = random.several(3, 3, () => entry.parameters.map((type) => inputValue(random, type, 2)));
  if (random.chance(15)) inputs[2].pop();
  return { source: indent(functions.join('\n\n')), inputs };
}

module.exports = { generate };
