// Copies of a call's arguments, each with one small change, and digests of what comes of them. None runs a getter.
'use strict';
const { types } = require('node:util');

/** What is past this many objects is shared by a copy, and left out of a digest. */
const MAX_OBJECTS = 200;
const MAX_KEYS = 200;
const MAX_DEPTH = 4;

/** @param {unknown} value @returns {value is Record<string, any>} */
const isData = (value) => typeof value === 'object' && value !== null && !types.isProxy(value) && !types.isPromise(value);

/** @param {object} object @returns {[string, unknown][]} */
const fieldsOf = (object) => Object.keys(object).slice(0, MAX_KEYS).map((key) => [key, Object.getOwnPropertyDescriptor(object, key)?.value]);

/** @param {any} value @returns {any} one of its kind, with what only that kind has */
function shellOf(value) {
  if (Array.isArray(value)) return Object.setPrototypeOf(Array.prototype.slice.call(value), Object.getPrototypeOf(value));
  const shell = types.isMap(value) ? new Map(value) : types.isSet(value) ? new Set(value)
    : types.isDate(value) ? new Date(value) : types.isRegExp(value) ? new RegExp(value) : {};
  return Object.setPrototypeOf(shell, Object.getPrototypeOf(value));
}

/** @template T @param {T} root @returns {T} */
function copyOf(root) {
  const copies = new Map();
  /** @param {any} value @returns {any} */
  function copy(value) {
    if (!isData(value) || copies.has(value) || copies.size >= MAX_OBJECTS) return copies.get(value) ?? value;
    if (types.isTypedArray(value)) return Reflect.apply(Object.getPrototypeOf(Int8Array.prototype).slice, value, []);
    const shell = shellOf(value);
    copies.set(value, shell);
    for (const key of Reflect.ownKeys(value)) {
      const field = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(value, key));
      Reflect.defineProperty(shell, key, 'value' in field ? { ...field, value: copy(field.value) } : field);
    }
    return shell;
  }
  return copy(root);
}

/** Equal for values that hold the same data. @param {unknown} root */
function digestOf(root) {
  const seen = new Set();
  /** @param {any} value @returns {string} */
  function textOf(value) {
    if (typeof value === 'string') return `"${value}"`;
    if (!isData(value)) return Object(value) === value ? typeof value : String(value);
    if (seen.has(value) || seen.size >= MAX_OBJECTS) return '…';
    seen.add(value);
    if (types.isNativeError(value)) return `${value.name}: ${value.message}`;
    if (types.isRegExp(value) || types.isDate(value)) return String(value.valueOf());
    const fields = types.isMap(value) || types.isSet(value) ? [...value.entries()].slice(0, MAX_KEYS) : fieldsOf(value);
    return `${Array.isArray(value) ? value.length : ''}{${fields.map(([key, item]) => `${textOf(key)}:${textOf(item)}`)}}`;
  }
  const text = textOf(root);
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
  return hash;
}

/** Others of its type, since a function need not cope with another type. @param {unknown} value @returns {unknown[]} */
function neighboursOf(value) {
  if (typeof value === 'boolean') return [!value];
  if (typeof value === 'number') return [value + 1, value - 1, 0, 1, 2 * value, -value, Math.trunc(value / 2), value + 10];
  if (typeof value === 'string') {
    const half = value.length >> 1;
    return [value.slice(1), value.slice(0, -1), value + value, value.slice(0, half), value.slice(half), value.toUpperCase(), `${value} a`, ''];
  }
  return Array.isArray(value) ? [value.slice(1), value.slice(0, -1), [...value, ...value], value.toReversed(), []] : [];
}

/** @param {unknown[]} args @param {number} count @returns {unknown[][]} the arguments themselves, and at most that many others */
function variationsOf(args, count) {
  /** @type {{path: string[], value: unknown}[]} */
  const changes = [];
  /** @type {{path: string[], holder: object}[]} */
  const holders = [{ path: [], holder: args }];
  for (const { path, holder } of holders) {
    for (const [key, value] of fieldsOf(holder)) {
      for (const other of new Set(neighboursOf(value))) if (other !== value) changes.push({ path: [...path, key], value: other });
      if (isData(value) && path.length < MAX_DEPTH && holders.length < MAX_OBJECTS / 4) holders.push({ path: [...path, key], holder: value });
    }
  }
  const stride = Math.ceil(changes.length / count);
  const varied = changes.filter((_, i) => i % stride === 0).map(({ path, value }) => {
    const copy = copyOf(args);
    Reflect.set(path.slice(0, -1).reduce((/** @type {any} */ holder, key) => holder[key], copy), String(path.at(-1)), value);
    return copy;
  });
  return [args, ...varied];
}

module.exports = { copyOf, digestOf, variationsOf };
