// Paths are relative to the repository's root, where `./dev lint` runs ESLint.
'use strict';
const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
  // Programs under study are faulty on purpose.
  { ignores: ['bench/cases/', 'build*/', 'example/', 'test/fixtures/'] },
  js.configs.recommended,
  {
    // Duktape runs these: ES5, with a few later globals.
    files: ['lib/**/*.js'],
    languageOptions: { ecmaVersion: 5, sourceType: 'script', globals: { globalThis: 'readonly', Symbol: 'readonly' } },
  },
  {
    files: ['bench/**/*.js', 'test/**/*.js'],
    languageOptions: { ecmaVersion: 2023, sourceType: 'commonjs', globals: globals.node },
  },
];
