// Models of the methods of arrays.

/**
 * @typedef {(value: any, array: any[], args: any[], name: string, length: number) => any} ArrayModel
 * Is given what the method returned, and the array's length before the call. Its own result counts only if it
 * is symbolic and stands for the same value.
 */

/** @param {any[]} array @param {number} length */
function shadowElements(array, length) {
  var values = shadowOf(array).values;
  values.length = length;
  return values;
}

/**
 * A method that only moves elements is called on the shadow too.
 * @type {ArrayModel}
 */
function mirror(value, array, args, name, length) {
  var positions = name === 'slice' || name === 'splice' ? 2 : 0;
  if (args.slice(0, positions).some(isObject)) return value;
  var shadowArgs = args.map(function (x, index) {
    if (name === 'concat' && Array.isArray(x)) return shadowElements(x, x.length);
    return index < positions ? concrete(x) : x;
  });
  var values = shadowElements(array, length);
  var moved = values[name].apply(values, shadowArgs);
  if (positions > 0 || name === 'concat') shadowOf(value).values = moved;
  return moved;
}

/**
 * The rest of an array grows and shrinks with it.
 * @type {ArrayModel}
 */
function slicing(value, array, args, name, length) {
  var start = args.length === 0 ? 0 : args[0];
  if (args.length < 2 && Number.isInteger(start) && start >= 0 && fork(binary('>=', lengthOf(array), start))) {
    shadowOf(value).length = start === 0 ? lengthOf(array) : binary('-', lengthOf(array), start);
  }
  return mirror(value, array, args, name, length);
}

/**
 * Decides which element is the one sought, which leaves the result concrete.
 * @type {ArrayModel}
 */
function finding(value, array, args) {
  var count = args.length === 1 ? Math.min(array.length, MAX_CANDIDATES) : 0;
  for (var i = 0; i < count; i++) {
    if (fork(binary('===', args[0], load(array, i)))) break;
  }
  return value;
}

/** @type {ArrayModel} */
function joining(value, array, args) {
  var separator = args.length === 0 ? ',' : args[0];
  if (array.length > MAX_CANDIDATES || !array.concat([concrete(separator)]).every(sortOf)) return value;
  var joined = '';
  for (var i = 0; i < array.length; i++) {
    joined = binary('+', i === 0 ? joined : binary('+', joined, separator), load(array, i));
  }
  return joined;
}

/** @type {Record<string, ArrayModel>} */
var ARRAY_METHODS = {
  concat: mirror,
  includes: finding,
  indexOf: finding,
  join: joining,
  pop: mirror,
  push: mirror,
  reverse: mirror,
  shift: mirror,
  slice: slicing,
  splice: mirror,
  unshift: mirror,
};
