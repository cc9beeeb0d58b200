// The objects that `import * as` gives.
'use strict';

/** @typedef {[name: string, get: () => unknown]} Getter */

/** @type {WeakMap<object, object[]>} The namespaces that `export *` from each. */
const heirs = new WeakMap();
/** @type {WeakSet<object>} Those that have gained names from others, which may be out of order. */
const unsorted = new WeakSet();
/** @type {WeakMap<object, object>} */
const facades = new WeakMap();

const newNamespace = () => Object.create(null, { [Symbol.toStringTag]: { value: 'Module' } });

/** @param {Getter} a @param {Getter} b */
const byName = (a, b) => (a[0] < b[0] ? -1 : 1);

/** @param {any} namespace @param {Getter[]} getters */
function expose(namespace, getters) {
  for (const [name, get] of getters.toSorted(byName)) Object.defineProperty(namespace, name, { get, enumerable: true, configurable: true });
  for (const heir of heirs.get(namespace) ?? []) inherit(heir, namespace);
  return namespace;
}

/** @param {any} source @param {string[]} names @returns {Getter[]} */
const gettersOf = (source, names) => names.map((name) => [name, () => source[name]]);

/** @param {object} heir @param {object} source */
function inherit(heir, source) {
  const names = Object.keys(source).filter((name) => name !== 'default' && !(name in heir));
  if (names.length === 0) return;
  unsorted.add(heir);
  expose(heir, gettersOf(source, names));
}

/** Does `export *`, also for names that `source` gains later, as in a cycle. @param {object} heir @param {object} source */
function passOn(heir, source) {
  heirs.set(source, [...(heirs.get(source) ?? []), heir]);
  inherit(heir, source);
}

/** Call it when a module has run. @param {any} namespace */
function sortNames(namespace) {
  if (!unsorted.delete(namespace)) return;
  for (const name of Object.keys(namespace).toSorted()) {
    const descriptor = { ...Object.getOwnPropertyDescriptor(namespace, name) };
    delete namespace[name];
    Object.defineProperty(namespace, name, descriptor);
  }
}

/** Makes `namespace` show what an `import` of a CommonJS module does. @param {object} namespace @param {any} exported */
function exposeCommonJs(namespace, exported) {
  const names = Object(exported) === exported ? Object.keys(exported).filter((name) => name !== 'default') : [];
  return expose(namespace, [...gettersOf(exported, names), ['default', () => exported]]);
}

/** What `require` gives for an ES module. Compiled code finds the default export by `__esModule`. @param {any} namespace */
function required(namespace) {
  if ('module.exports' in namespace) return namespace['module.exports'];
  if (!('default' in namespace) || '__esModule' in namespace) return namespace;
  if (!facades.has(namespace)) {
    facades.set(namespace, expose(newNamespace(), [...gettersOf(namespace, Object.keys(namespace)), ['__esModule', () => true]]));
  }
  return facades.get(namespace);
}

module.exports = { expose, exposeCommonJs, newNamespace, passOn, required, sortNames };
