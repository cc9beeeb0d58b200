// Chooses the function that a run calls. Both engines use it, so it is ES5.
'use strict';

/** @param {any} value */
function isObject(value) {
  return Object(value) === value;
}

/**
 * @param {Function} entry
 * @param {unknown} owner
 * @returns {Function | string} it, bound to its owner, or why it cannot be called
 */
function callable(entry, owner) {
  if (!/^class\b/.test(Function.prototype.toString.call(entry))) return entry.bind(owner);
  return '`' + entry.name + '` is a class: write a function that uses it, and call that';
}

/**
 * The function at a path such as `parse` or `Big.parse`.
 * @param {any} exported
 * @param {string[]} path
 * @returns {Function | string | undefined}
 */
function functionAt(exported, path) {
  if (!isObject(exported)) return undefined;
  var value = exported[path[0]];
  if (path.length > 1) return functionAt(value, path.slice(1));
  return typeof value === 'function' ? callable(value, exported) : undefined;
}

/**
 * @param {any} exported what the main module exports
 * @param {string} wanted the name that the user gave, or ''
 * @param {unknown} declared the top-level function of that name, or without a name the first
 * @returns {Function | string} the entry point, or why there is none
 */
module.exports = function chooseEntry(exported, wanted, declared) {
  var own = typeof declared === 'function' ? declared : undefined;
  var path = (wanted || 'default').split('.');
  var found = functionAt(exported, path) || (wanted && isObject(exported) && functionAt(exported['default'], path));
  if (typeof exported === 'function' && (!wanted || wanted === 'default')) return callable(exported, undefined);
  if (found) return found;
  if (wanted && own) return own;
  // `Stack.of`, where the module is `Stack` itself.
  var isNamedFirst = path.length > 1 && typeof exported === 'function' && exported.name === path[0];
  var member = isNamedFirst && functionAt(exported, path.slice(1));
  if (member) return member;

  var names = Object.keys(isObject(exported) ? exported : {}).filter(function (name) {
    return typeof exported[name] === 'function';
  });
  var listing = names.length > 0 ? 'it exports ' + names.join(', ') : 'it exports no function';
  if (wanted) return 'no function named `' + wanted + '`; ' + listing;
  var chosen = names.filter(function (name) {
    return names.length === 1 || exported[name] === own;
  });
  if (chosen.length > 0) return callable(exported[chosen[0]], exported);
  if (names.length === 0) return own || 'no function to call: the file neither exports nor declares one';
  return 'name the function to call with --entry; ' + listing;
};
