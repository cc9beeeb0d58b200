// Copies a test of tape, faster than its constructor, which binds a hundred methods.
'use strict';

/**
 * @typedef {object} TestState
 * @property {string} name
 * @property {((test: Test) => any) | undefined} _cb The body.
 * @property {boolean | string} _skip
 * @property {boolean | string} [_todo]
 * @property {number} [_plan]
 * @property {Test[]} _progeny Subtests that have yet to start.
 * @property {boolean} [calledEnd]
 * @property {boolean} ended
 * @property {() => void} run
 * @property {() => void} pass
 * @property {(...args: any[]) => void} test
 * @property {(action: () => unknown) => void} teardown
 * @property {(milliseconds: number) => void} timeoutAfter
 * @property {(...args: any[]) => void} _assert What every assertion calls.
 * @property {() => void} end
 * @property {() => void} _end Starts the next subtest or, without one, tears down and emits `end`.
 *
 * @typedef {TestState & import('node:events').EventEmitter} Test
 */

/** @type {object | undefined} */
let lazyPrototype;

/** @param {object} object @param {string} key @param {unknown} value */
function define(object, key, value) {
  Object.defineProperty(object, key, { value, configurable: true, enumerable: true, writable: true });
  return value;
}

/** @param {any} prototype @returns {object} an heir whose methods are bound at their first use */
function bindingLazily(prototype) {
  const heir = Object.create(prototype);
  for (const key in prototype) {
    if (typeof prototype[key] !== 'function') continue;
    Object.defineProperty(heir, key, {
      get() {
        return define(this, key, prototype[key].bind(this));
      },
      set(value) {
        define(this, key, value);
      },
    });
  }
  return heir;
}

/** @param {Test} test one that has not run @returns {() => Test} what makes copies, without its listeners */
function copierOf(test) {
  const prototype = (lazyPrototype ??= bindingLazily(Object.getPrototypeOf(test)));
  const state = Object.fromEntries(Object.entries(test).filter(([key]) => !(key in prototype)));
  return () => Object.assign(Object.create(prototype), state, { _progeny: [], _teardown: [] });
}

module.exports = { copierOf };
