// Tells whose code is running, as tests may use the root, and the file's own code goes on while they wait.
'use strict';
const { AsyncLocalStorage } = require('node:async_hooks');

/**
 * @typedef {object} Owner A test's ordinary run, or one replay. The file's own code has none.
 * @property {(error: unknown) => void} [fail]
 * @property {import('../../shield.js').AttemptType} [attempt]
 */

/** @type {AsyncLocalStorage<Owner | undefined>} A test's body inherits this from where the test is made. */
const owner = new AsyncLocalStorage();

module.exports = { owner };
