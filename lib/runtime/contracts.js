// Checks functions against their conditions. It needs no other module, since `infer --output` writes it out whole.
'use strict';

// #region copied
/**
 * @typedef {object} Contract What one function promises. Each condition is a JavaScript expression.
 * @property {string} name
 * @property {string[]} parameters
 * @property {boolean} [hasPatterns] The parameters are not just the arguments: some are destructured, gathered or defaulted.
 * @property {string[]} preconditions Over the parameters and `this`.
 * @property {string[]} postconditions Also over `result`, and `old(…)`: the value that an expression had at entry.
 *
 * @typedef {(this: unknown, ...values: unknown[]) => unknown} Compiled
 */

/** `node`, `node[field]`, `node[field][field]` and so on, while they are objects, each once. @param {any} node @param {string} field */
function reach(node, field) {
  const nodes = new Set();
  for (; typeof node === 'object' && node !== null && !nodes.has(node); node = node[field]) nodes.add(node);
  return [...nodes];
}

/** Moves each `old(…)` of a condition to `olds`, and reads it from `$old` instead. @param {string} text @param {string[]} olds */
function withoutOlds(text, olds) {
  let kept = '';
  let inner = '';
  let depth = 0;
  for (const token of text.match(/'(?:\\.|[^'])*'|"(?:\\.|[^"])*"|(?<!\.)old\(|[\w$]+|[^]/g) ?? []) {
    if (depth === 0 && token !== 'old(') kept += token;
    if (depth === 0) depth = Number(token === 'old(');
    else if ((depth += Number(token === '(') - Number(token === ')')) > 0) inner += token;
    else {
      if (!olds.includes(inner)) olds.push(inner);
      kept += `$old[${olds.indexOf(inner)}]`;
      inner = '';
    }
  }
  return kept;
}

/** @param {string[]} names @param {string[]} texts @returns {Compiled[]} */
function compileAll(names, texts) {
  const functions = texts.map((text) => `function (${names}) { return ${text}\n}`);
  return new Function('reach', `'use strict'; return [${functions}];`)(reach);
}

/** An expression that throws has no value. @param {Compiled} expression @param {unknown} self @param {unknown[]} values */
function evaluate(expression, self, values) {
  try {
    return expression.apply(self, values);
  } catch {
    return undefined;
  }
}

/** @param {Compiled[]} conditions @param {number} first @param {unknown} self @param {unknown[]} values @param {Set<number>} broken */
function check(conditions, first, self, values, broken) {
  for (let i = 0; i < conditions.length; i++) {
    if (!broken.has(first + i) && !evaluate(conditions[i], self, values)) broken.add(first + i);
  }
}

/** A contract, ready to be checked. */
class Conditions {
  /** @param {Contract} contract @param {number} first the number of its first condition; postconditions come last */
  constructor({ parameters, preconditions, postconditions }, first = 0) {
    this.first = first;
    /** @type {string[]} */
    const olds = [];
    this.pre = compileAll(parameters, preconditions);
    this.post = compileAll(['result', '$old', ...parameters], postconditions.map((text) => withoutOlds(text, olds)));
    this.olds = compileAll(parameters, olds);
  }

  /**
   * @param {unknown} self @param {unknown[]} args
   * @param {Set<number>} broken gets the numbers of the conditions that fail; those that it has are not evaluated
   * @returns {unknown[]} what `exit` needs
   */
  enter(self, args, broken) {
    check(this.pre, this.first, self, args, broken);
    return this.olds.map((expression) => evaluate(expression, self, args));
  }

  /** @param {unknown} self @param {unknown[]} args @param {unknown[]} olds @param {unknown} result @param {Set<number>} broken */
  exit(self, args, olds, result, broken) {
    check(this.post, this.first + this.pre.length, self, [result, olds, ...args], broken);
  }
}

/**
 * @param {Contract} contract @param {Function} original
 * @returns {Function} the same, but it throws when a condition is broken
 */
function checking(contract, original) {
  if (contract.hasPatterns) throw new Error(`${contract.name} cannot be checked from outside, since its parameters are patterns`);
  const conditions = new Conditions(contract);
  const labels = [...contract.preconditions.map((text) => `precondition ${text}`), ...contract.postconditions.map((text) => `postcondition ${text}`)];
  const refuseAny = (/** @type {Set<number>} */ [first]) => {
    if (first !== undefined) throw new Error(`${contract.name} breaks its ${labels[first]}`);
  };
  /** @this {unknown} @param {unknown[]} args */
  return function checked(...args) {
    const broken = new Set();
    const olds = conditions.enter(this, args, broken);
    refuseAny(broken);
    const result = new.target ? Reflect.construct(original, args) : original.apply(this, args);
    conditions.exit(new.target ? result : this, args, olds, new.target ? undefined : result, broken);
    refuseAny(broken);
    return result;
  };
}
// #endregion

module.exports = { Conditions, checking };
