// CommonJS.
(/** @param {Host} host */ function (host) {
  'use strict';

  /** @type {any} */
  var global = globalThis;

  /**
   * Loads the main module. The host has put each module's script in `__mbfl_scripts`.
   * @returns {Function} the entry point
   */
  function start() {
    /** @type {{links: Record<string, number>[], entry: string}} */
    var plan = global.__mbfl_plan;
    /** @type {({exports: any} | undefined)[]} */
    var modules = [];
    /** @type {unknown} */
    var declared;

    /** @param {number} index */
    function load(index) {
      var module = modules[index];
      if (module) return module.exports;
      module = modules[index] = { exports: {} };
      /** @param {string} specifier */
      function require(specifier) {
        var other = plan.links[index][specifier];
        if (typeof other !== 'number') host.unsupported("`require('" + specifier + "')`");
        return load(other);
      }
      try {
        declared = global.__mbfl_scripts[index]().call(module.exports, module.exports, require, module);
      } catch (error) {
        modules[index] = undefined;
        throw error;
      }
      return module.exports;
    }

    var exported = load(0);
    var entry = global.__mbfl_choose_entry(exported, plan.entry, declared);
    if (typeof entry === 'string') host.unusable(entry);
    return entry;
  }

  host.define(global, { __mbfl_start: start });
});
