// What is particular to Vitest. Usage: node vitest.js PATH_TO_MBFL_CLI
'use strict';
const assert = require('node:assert/strict');
const { it } = require('node:test');
const { ONE_RUN } = require('../project.js');
const { PRELUDE, localize } = require('./common.js');

const VITEST = `import { createRequire } from 'node:module';
import { it } from 'vitest';
const require = createRequire(import.meta.url);
${PRELUDE}`;

it('neither shuffles files nor checks types', async () => {
  const config = { sequence: { shuffle: { files: true }, seed: 3 }, typecheck: { enabled: true, checker: 'bin/checker' } };
  // Vitest starts with the largest file.
  const testFile = (word, lines) => [`${word}.test.mjs`, `${VITEST}it('fails', () => { mark('${word}'); check(); });${'\n'.repeat(lines)}`];
  const { marks } = await localize('vitest', {
    'vitest.config.mjs': `export default { test: ${JSON.stringify(config)} };`,
    'bin/checker': '#!/bin/sh\necho checker >>"$MARKS"\n',
    'tsconfig.json': '{}',
    'age.test-d.ts': '',
    ...Object.fromEntries([testFile('a', 3), testFile('b', 2), testFile('c', 1)]),
  }, ONE_RUN);
  assert.equal(marks.join(''), 'abc');
});
