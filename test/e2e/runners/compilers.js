// TypeScript and JSX, under each way of compiling them. Usage: node compilers.js PATH_TO_MBFL_CLI
'use strict';
const assert = require('node:assert/strict');
const { it } = require('node:test');
const { ONE_RUN, localize, runSuite } = require('./project.js');

/** Line 7 has the fault. */
const SOURCE = `export interface Person<out T = number> {
  age?: T
}
export function isAdult(person: Person): boolean
export function isAdult(person: Person[]): boolean
export function isAdult(person: Person | Person[]) {
  return (person as Person).age! > 18
}
export const AGES = [17, 18, 19]
`;
const FIX = 'return (person as Person).age! >= 18';

/** Its callback has a type only while `AGES` does. @param {string} from @param {string} head */
const testOf = (from, head) => `${head}
import { AGES, isAdult } from '${from}'
AGES.forEach((age) => it('judges ' + age, () => {
  if (isAdult({ age }) !== age >= 18) throw new Error('misjudged')
}))
`;
const GLOBAL_IT = 'declare const it: (name: string, body: () => void) => void';
const NODE_IT = "// @ts-ignore\nimport { it } from 'node:test'";

/** @param {object} [options] */
const tsconfig = (options) => JSON.stringify({ compilerOptions: { strict: true, target: 'es2022', module: 'commonjs', lib: ['es5'], types: [], skipLibCheck: true, ...options } });
/** @param {unknown} transformer */
const jestWith = (transformer) => JSON.stringify({ jest: { transform: { '\\.[jt]sx?$': transformer } } });
/** @param {string} preset @param {object} [options] */
const babelWith = (preset, options) => JSON.stringify({ presets: [[preset, options ?? {}]], plugins: ['@babel/plugin-transform-modules-commonjs'] });

const SETUPS = {
  Vitest: ['vitest', { 'age.test.ts': testOf('./age', "import { it } from 'vitest'") }],
  'ts-jest': ['jest', { 'package.json': jestWith('ts-jest') }],
  'babel-jest': ['jest', { 'babel.config.json': babelWith('@babel/preset-typescript') }],
  SWC: ['jest', { 'package.json': jestWith('@swc/jest') }],
  tsx: ['tsx --test age.test.ts', { 'age.test.ts': testOf('./age', NODE_IT) }],
  'ts-node': ['mocha -r ts-node/register --extension ts age.test.ts', {}],
  tsc: ['npm test', {
    'package.json': JSON.stringify({ scripts: { test: 'tsc && mocha out/age.test.js' } }),
    'tsconfig.json': tsconfig({ outDir: 'out', noEmitOnError: true }),
  }],
  "Node's type stripping": ['node --test age.test.ts', { 'package.json': '{"type": "module"}', 'age.test.ts': testOf('./age.ts', NODE_IT) }],
};

for (const [name, [command, files]] of Object.entries(SETUPS)) {
  it(`repairs TypeScript under ${name}`, { skip: name.startsWith('Node') && !process.features.typescript }, async () => {
    const project = { 'age.ts': SOURCE, 'age.test.ts': testOf('./age', GLOBAL_IT), 'tsconfig.json': tsconfig(), ...files };
    const { report, notes, first, fix } = await localize(command, project);
    assert.deepEqual([notes, report.unranked, report.stats.tests, first, fix], [[], [], 3, 'age.ts:7', FIX]);
  });
}

it('knows the line of TypeScript that throws', async () => {
  const { report } = await localize('mocha -r ts-node/register --extension ts list.test.ts', {
    'tsconfig.json': tsconfig(),
    'list.ts': `enum Step { One = 1, Two = One << 1 }
      class Base { constructor(readonly size: number) {} }
      export class List extends Base {
        constructor(private items: number[] | null) { super(Step.Two) }
        last() {
          const place = this.size - 1
          return this.items![place]
        }
      }`,
    'list.test.ts': `${GLOBAL_IT}\nimport { List } from './list'\nit('is empty', () => { new List(null).last() })`,
  }, { options: ONE_RUN });
  assert.match(report.ranking.find(({ line }) => line === 7).reason, /throws or hangs here/);
});

it('points at an expression in JSX by its own line', async () => {
  const { first, fix } = await localize('jest', {
    'babel.config.json': babelWith('@babel/preset-react', { pragma: 'h' }),
    'next.js': `const h = (tag, props, ...children) => ({ ...props, children });
      export const Next = (page, last) => (
        <nav title="this & that">
          <a disabled={page > last}>Q&A</a>
        </nav>
      );`,
    'next.test.js': `import { Next } from './next';
      for (const page of [1, 2, 3]) it('page ' + page, () => expect(Next(page, 2).children[0].disabled).toBe(page >= 2));`,
  });
  assert.deepEqual([first, fix], ['next.js:4', '<a disabled={page >= last}>Q&A</a>']);
});

for (const [outcome, source] of Object.entries({ fail: SOURCE, pass: SOURCE.replace('> 18', '>= 18') })) {
  it(`quotes a type error that stops tests which would ${outcome}`, async () => {
    const files = { 'age.ts': `${source}export const wrong: string = 1\n`, 'age.test.ts': testOf('./age', GLOBAL_IT), 'tsconfig.json': tsconfig() };
    assert.match((await runSuite(SETUPS['ts-node'][0], files)).stderr, /the suite cannot load: .*error TS2322/);
  });
}
