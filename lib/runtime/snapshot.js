// Copies of the values that a function is called with, as JSON can hold them. None runs code of the program's.
'use strict';
const { types } = require('node:util');

const MAX_VALUES = 600;
const LONGEST_STRING = 2000;
/** Stands before the text of a number that JSON has no way to write. lib/infer/terms.cpp knows it too. */
const NUMBER_MARK = '\u0000';
const MARKED = [Infinity, -Infinity, NaN].map((number) => NUMBER_MARK + number);

/** What is past the budget, or closes a cycle, is left out. @param {unknown} root @returns {{copy: unknown, isWhole: boolean}} */
function snapshot(root) {
  let budget = MAX_VALUES;
  const ancestors = new Set();

  /** @param {any} value @returns {unknown} */
  function copyOf(value) {
    if (typeof value === 'string' && value.length > LONGEST_STRING) budget = 0;
    if (--budget < 0) return undefined;
    if (typeof value === 'number' && !Number.isFinite(value)) return NUMBER_MARK + value;
    if (typeof value !== 'object' || value === null) return ['function', 'symbol', 'bigint'].includes(typeof value) ? undefined : value;
    if (types.isProxy(value) || ancestors.has(value)) return undefined;
    if (types.isMap(value) || types.isSet(value)) return { size: value.size };
    if (ArrayBuffer.isView(value) || ancestors.size > 100) return {};
    ancestors.add(value);
    const own = (/** @type {string | number} */ key) => copyOf(Object.getOwnPropertyDescriptor(value, key)?.value);
    const copy = Array.isArray(value)
      ? Array.from({ length: Math.min(value.length, MAX_VALUES) }, (_, index) => own(index))
      : Object.fromEntries(Object.keys(value).map((key) => [key, own(key)]));
    ancestors.delete(value);
    return copy;
  }

  return { copy: copyOf(root), isWhole: budget >= 0 };
}

/** @param {string} json of a snapshot */
const revive = (json) =>
  json.includes('\\u0000')
    ? JSON.parse(json, (key, value) => (MARKED.includes(value) ? Number(value.slice(1)) : value))
    : JSON.parse(json);

module.exports = { revive, snapshot };
