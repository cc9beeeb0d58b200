// What lowered code calls, and stand-ins for what a program may not reach.
(/** @param {Host} host */ function (host) {
  'use strict';

  var defineProperty = Object.defineProperty;
  var evaluations = 0;
  /** @type {any} */
  var global = globalThis;

  /**
   * What `for…of` walks by index. An array is itself, so that the loop sees it grow.
   * @param {any} iterable
   * @returns {ArrayLike<unknown>}
   */
  function itemsOf(iterable) {
    if (Array.isArray(iterable)) return iterable;
    if (typeof iterable === 'string') {
      return /[\ud800-\udbff]/.test(iterable) ? iterable.match(/[\ud800-\udbff][\udc00-\udfff]|[\s\S]/g) || [] : iterable;
    }
    if (Object.prototype.toString.call(iterable) === '[object Arguments]') return iterable;
    if (iterable instanceof String) return itemsOf(String(iterable));
    if (!iterable || !iterable[Symbol.toStringTag] || !iterable.next) throw new TypeError('the value is not iterable');
    // The loop reads `length` once before each pass, which is when the iterator must advance.
    var taken = 0;
    return Object.defineProperty(/** @type {any} */ ({}), 'length', {
      get: function () {
        var step = iterable.next();
        if (!step.done) this[taken++] = step.value;
        return taken;
      },
    });
  }

  function ignore() {}

  
  /** @type {Record<string, () => void>} */
  var console = {};
  'log info warn error debug trace assert table dir group groupEnd time timeEnd count'.split(' ').forEach(function (name) {
    console[name] = ignore;
  });

  // The clock, and what Node.js lacks or has in another form.
  (
    'Date performance Duktape CBOR Buffer ArrayBuffer DataView TextEncoder TextDecoder Proxy Reflect Int8Array ' +
    'Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float32Array Float64Array'
  )
    .split(' ')
    .forEach(function (name) {
      delete global[name];
    });

  host.define(global, {
    __mbfl_items: itemsOf,
    __mbfl_variant: 0,
    /** The value of a `let` or `const` that a closure might read too early. */
    __mbfl_unset: {},
    /** Keeps the value of an assignment while its target is checked. */
    __mbfl_held: { value: undefined },
    /** @param {string} name */
    __mbfl_too_early: function (name) {
      throw new ReferenceError("Cannot access '" + name + "' before initialization");
    },
    __mbfl_constant: function () {
      throw new TypeError('Assignment to constant variable.');
    },
    /**
     * Takes a value out of its variable, which Duktape would read only after the other operand has changed it.
     * @param {unknown} value
     */
    __mbfl_copy: function (value) {
      return value;
    },
    /** @param {unknown} condition */
    __mbfl_flip: function (condition) {
      return evaluations++ === global.__mbfl_variant ? !condition : condition;
    },
    console: console,
    /** @param {string} name @param {Function} target */
    __mbfl_named: function (name, target) {
      return defineProperty(target, 'name', { value: name, configurable: true });
    },
    /**
     * Marks an error that the program made itself.
     * @param {Error} error
     */
    __mbfl_meant: function (error) {
      return defineProperty(error, '__mbfl_meant', { value: true });
    },
    eval: function () {
      host.unsupported('`eval`');
    },
  });

  host.define(Math, {
    random: function () {
      host.unsupported('`Math.random`');
    },
  });
});
