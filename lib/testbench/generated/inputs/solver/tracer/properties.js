// Reading an element, a character or a property, and the decisions that this hides.

/** How many keys or elements a symbolic one is compared with. */
var MAX_CANDIDATES = 32;

/** @param {any} sequence an array or a string */
function lengthOf(sequence) {
  return Array.isArray(sequence) ? load(sequence, 'length') : stringLength(sequence);
}

/** @param {any} sequence @param {number} index one that it has */
function elementOf(sequence, index) {
  return Array.isArray(sequence) ? load(sequence, index) : characterAt(sequence, index);
}

/**
 * Decides whether an index is in range, and if so which it is.
 * @param {any} length
 * @param {any} index
 */
function hasIndex(length, index) {
  if (!Number.isInteger(concrete(index))) return false;
  if (!fork(binary('>=', index, 0)) || !fork(binary('>', length, index))) return false;
  return fork(binary('===', index, concrete(index)));
}

/**
 * Decides which of an object's keys a key is, if any. Either may be symbolic.
 * @param {any} object
 * @param {any} key
 */
function chooseKey(object, key) {
  var shadow = findShadow(object);
  var known = shadow ? shadow.keys : {};
  if (Array.isArray(object) || !(key instanceof Sym || Object.keys(known).length > 0)) return;
  var isNumber = typeof concrete(key) === 'number';
  Object.keys(object)
    .slice(0, MAX_CANDIDATES)
    .some(function (name) {
      var candidate = modelIn(known, name) || (isNumber ? Number(name) : name);
      return fork(binary('===', key, candidate));
    });
}

/** @param {any} owner @param {any} key */
function read(owner, key) {
  if (!(owner instanceof Sym || key instanceof Sym || owner[SHADOW])) return owner[key];
  var object = concrete(owner);
  var name = concrete(key);
  if (typeof object === 'string' || Array.isArray(object)) {
    if (name === 'length') return lengthOf(owner);
    return typeof name === 'number' && hasIndex(lengthOf(owner), key) ? elementOf(owner, name) : object[name];
  }
  if (isObject(object)) chooseKey(object, key);
  return load(object, name);
}

/**
 * What `for…of` walks: each pass is a decision on the length.
 * @param {number} site
 * @param {any} iterable
 */
function iterate(site, iterable) {
  var value = concrete(iterable);
  var isIndexed = Array.isArray(value) || (typeof value === 'string' && !/[\ud800-\udbff]/.test(value));
  if (!isIndexed && typeof value !== 'string') return value;
  var sequence = isIndexed ? iterable : Array.from(value);
  var index = 0;
  // A built-in iterator with another `next`, since making one anew would take `Symbol`.
  return Object.defineProperty([].values(), 'next', {
    value: function () {
      run.site = site;
      var goesOn = decide(binary('>', lengthOf(sequence), index));
      return { done: !goesOn, value: goesOn ? elementOf(sequence, index++) : undefined };
    },
  });
}
