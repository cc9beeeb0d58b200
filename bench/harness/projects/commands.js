// Finds the part of an input that tests take pieces of: a list of commands, or a text whose lines stand for them.
'use strict';

/**
 * @typedef {object} Commands
 * @property {(input: any[]) => any[]} of empty if the input has lost its shape
 * @property {(input: any[], commands: any[]) => any[]} replace
 */

/** A first argument of this many commands is taken without looking further. */
const ENOUGH = 6;

/** @param {any} value @returns {any[]} */
const itemsOf = (value) => (typeof value === 'string' ? value.split(/(?<=\n)/) : Array.isArray(value) ? value : []);

/** The paths of the lists and texts among the arguments and their fields. @param {object} holder @returns {string[][]} */
const pathsIn = (holder) => Object.entries(holder).flatMap(([key, value]) => {
  if (typeof value === 'string' || Array.isArray(value)) return [[key]];
  return typeof value === 'object' && value !== null ? pathsIn(value).map((path) => [key, ...path]) : [];
});

/** @param {any} holder @param {string[]} path */
const valueAt = (holder, path) => path.reduce((value, key) => value?.[key], holder);

/** @param {any[]} reported the case's input @returns {Commands} */
function commandsLike(reported) {
  const sizeOf = (path) => itemsOf(valueAt(reported, path)).length;
  const [path = ['0']] = sizeOf(['0']) >= ENOUGH ? [] : pathsIn(reported).sort((a, b) => sizeOf(b) - sizeOf(a));
  const type = typeof valueAt(reported, path);
  return {
    of: (input) => (typeof valueAt(input, path) === type ? itemsOf(valueAt(input, path)) : []),
    replace(input, commands) {
      const copy = structuredClone(input);
      valueAt(copy, path.slice(0, -1))[path.at(-1)] = type === 'string' ? commands.join('') : commands;
      return copy;
    },
  };
}

module.exports = { commandsLike };
