// Projects whose result depends on Node's loader, timers or globals. The first file's default export is called.
'use strict';

/** @type {Record<string, Record<string, string>>} */
const PROJECTS = {
  'the names of a namespace are sorted': {
    // Only later versions of Node.js give CommonJS the name `module.exports`.
    'main.mjs': `import * as a from './a.mjs'; import * as c from './c.cjs';
    export default () => [Object.keys(a), Object.keys(c).filter((name) => name !== 'module.exports')];`,
    'a.mjs': "export const z = 1, m = 2; export * from './b.mjs';",
    'b.mjs': 'export const n = 3, b = 4; export default 5;',
    'c.cjs': 'exports.z = 1; exports.a = 2;',
  },
  'modules that pass on each other': {
    'main.mjs': "import * as a from './a.mjs'; import * as b from './b.mjs'; export default () => [{ ...a }, { ...b }];",
    'a.mjs': "export * from './b.mjs'; export * from './c.mjs'; export const a = 1;",
    'b.mjs': "export * from './a.mjs'; export const b = 2;",
    'c.mjs': 'export const c = 3;',
  },
  'two imports of a module that is waiting': {
    'main.mjs': "const get = () => import('./a.mjs').then(({ a }) => a); export default () => Promise.all([get(), get()]);",
    'a.mjs': 'export const a = await new Promise((resolve) => setTimeout(resolve, 5, 1));',
  },
  'import.meta.resolve': {
    'main.mjs': "export default () => ['./none.js', 'fs', 'p'].map((name) => import.meta.resolve(name).split('/').pop());",
    'node_modules/p/index.js': '',
  },
  'the ids of timers, and long delays': {
    'main.mjs': `export default () => new Promise((resolve) => {
      const out = [];
      clearTimeout(+setTimeout(() => out.push('by id'), 1));
      setTimeout(() => out.push('closed'), 1).close();
      setTimeout(() => out.push('endless'), Infinity);
      setInterval(function () { out.push('once'); clearInterval(this); }, 2);
      setTimeout(resolve, 30, out);
    });`,
  },
  'promised timers and their signals': {
    'main.mjs': `import { scheduler, setInterval, setTimeout } from 'node:timers/promises';
    export default async () => {
      await scheduler.wait(5);
      const error = await setTimeout(2000, 'late', { signal: AbortSignal.timeout(5) }).catch((thrown) => thrown);
      for await (const tick of setInterval(5, 'tick')) return [error.name, error.code, error.cause.name, tick];
    };`,
  },
  'the last match': { 'main.cjs': "module.exports = function () { return /(b)/.test('abc') && RegExp.$1; };" },
  'a global as a property': { 'main.cjs': 'module.exports = function () { return typeof globalThis.Map; };' },
  'flags that are off': { 'main.cjs': 'module.exports = function () { return [/a/.sticky, /a/.unicode, /a/.dotAll]; };' },
  'the code points of a String': { 'main.cjs': "module.exports = function () { return Array.from(new String('😀')); };" },
};

if (process.features.require_module) {
  PROJECTS['require of an ES module'] = {
    'main.cjs': "module.exports = () => [{ ...require('./a.mjs') }, require('./b.mjs')];",
    'a.mjs': 'export default 1;',
    'b.mjs': "const b = 2; export { b as 'module.exports' };",
  };
}

module.exports = { PROJECTS };
