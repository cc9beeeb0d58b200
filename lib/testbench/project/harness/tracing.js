// Follows one test: which statements run in what order, and what kinds of value their expressions have.
// It runs no code of the program's.
'use strict';
const { isPromise, isProxy } = require('node:util').types;
const { plan, root } = require('./plan.js');

/** A bit for each `Trait` of lib/evidence/failure.hpp. */
const TRAIT = Object.fromEntries([
  'undefined', 'null', 'true', 'false', 'zero', 'negative', 'fraction', 'notFinite', 'positive', 'emptyText', 'word', 'otherText',
  'emptyArray', 'array', 'object', 'function', 'promise', 'other', 'truthy', 'falsy', 'actual', 'partlyActual',
].map((name, index) => [name, 1 << index]));

/** Tracing is slow, and a heavier test is left without a trace. */
const MAX_EVENTS = 300_000;
/** Reading the stack is slower still. A function that the test did not call the first few times is taken to be internal. */
const STACK_READS = { ofAFunction: 6, inAll: 4000, frames: 10 };
const LONGEST_WORD = 200;

/** An event's code is three times the number of its statement, node or function, plus one of these. */
const [STATEMENT, VALUE, CALL_BY_TEST] = [0, 1, 2];

const sources = new Set(plan.sources);

/** @param {number} number */
function traitOfNumber(number) {
  if (!Number.isFinite(number)) return TRAIT.notFinite;
  return (number === 0 ? TRAIT.zero : number < 0 ? TRAIT.negative : TRAIT.positive) | (Number.isInteger(number) ? 0 : TRAIT.fraction);
}

/** A regular expression would change the program's `RegExp.$1`. @param {string} text */
function isWord(text) {
  if (text.length >= LONGEST_WORD) return false;
  for (let i = 0; i < text.length; i++) {
    const char = text[i];
    if (!((char >= 'a' && char <= 'z') || (char >= 'A' && char <= 'Z') || (char >= '0' && char <= '9') || char === '_')) return false;
  }
  return true;
}

/** @param {unknown} value */
function traitOf(value) {
  switch (typeof value) {
    case 'undefined': return TRAIT.undefined;
    case 'boolean': return value ? TRAIT.true : TRAIT.false;
    case 'number': return traitOfNumber(value);
    case 'string': return value === '' ? TRAIT.emptyText : isWord(value) ? TRAIT.word : TRAIT.otherText;
    case 'function': return TRAIT.function;
    case 'object': break;
    default: return TRAIT.other;
  }
  if (value === null) return TRAIT.null;
  if (!isProxy(value) && Array.isArray(value)) return value.length === 0 ? TRAIT.emptyArray : TRAIT.array;
  return isPromise(value) ? TRAIT.promise : TRAIT.object;
}

/** @param {Function} probe the one that instrumented code has called @returns {boolean} whether a test has called that code */
function isCalledByTest(probe) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  /** @type {{stack?: NodeJS.CallSite[]}} */
  const holder = {};
  Object.assign(Error, { prepareStackTrace: (/** @type {Error} */ error, /** @type {unknown} */ sites) => sites, stackTraceLimit: STACK_READS.frames });
  Error.captureStackTrace(holder, probe);
  const sites = Array.isArray(holder.stack) ? holder.stack.slice(1) : [];
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  const caller = sites.map((site) => String(site.getFileName())).find((file) => file.includes(root) && !file.includes('node_modules'));
  return caller !== undefined && !sources.has(caller.slice(caller.indexOf(root) + root.length + 1).split('?')[0]);
}

/** @param {string} printed as by `util.inspect` */
const unquoted = (printed) => printed.replace(/^(['"`])(.*)\1$/s, '$2').replace(/\\(.)/g, (_, char) => (char === 'n' ? '\n' : char));

/** @param {string} text */
const wordsOf = (text) => text.match(/-?\d[\d.]*|[\p{L}\d_$]+|\S/gu) ?? [];

/** @param {import('./failure.js').Failure} failure @returns {(value: unknown) => number} the traits that it gives a primitive value */
function likenessTo(failure) {
  const [actual, expected] = [failure.actual, failure.expected].map(unquoted);
  if (failure.actual === failure.expected) {
    const { message } = failure;
    const missing = /(?:propert.* of|it is) (undefined|null)/.exec(message)?.[1] ?? (/is not (a function|iterable)/.test(message) ? 'undefined' : undefined);
    return (value) => (String(value) === missing ? TRAIT.actual : 0);
  }
  const rightWords = wordsOf(expected);
  const wrongWord = wordsOf(actual).find((word, i) => word !== rightWords[i]);
  return (value) => {
    const isPiece = typeof value === 'string' && actual.includes(value) && !expected.includes(value);
    return ([actual, wrongWord].includes(String(value)) ? TRAIT.actual : 0) | (isPiece ? TRAIT.partlyActual : 0);
  };
}

const NO_PRIMITIVE = Symbol('not a primitive');

class Trace {
  /** @type {number[]} */
  codes = [];
  /** @type {number[]} By event, as are the values. */
  traits = [];
  /** @type {unknown[]} */
  values = [];
  isOpen = true;
  /** @type {Map<number, number>} By function, how many more times the stack may be read there. */
  #readsLeft = new Map();
  #reads = 0;

  /** @param {number} code @param {number} [traits] @param {unknown} [value] */
  add(code, traits = 0, value = NO_PRIMITIVE) {
    this.traits.push(traits);
    this.values.push(value);
    if (this.codes.push(code) === MAX_EVENTS) this.isOpen = false;
  }

  /** @param {number} id of a function */
  enter(id) {
    const left = this.#readsLeft.get(id) ?? STACK_READS.ofAFunction;
    if (left === 0 || ++this.#reads > STACK_READS.inAll) return;
    const isEntry = isCalledByTest(probes.enter);
    this.#readsLeft.set(id, isEntry ? Infinity : left - 1);
    if (isEntry) this.add(3 * id + CALL_BY_TEST);
  }

  /**
   * A test with many assertions makes the same calls for each. A round is a run of calls in which none repeats.
   * @returns {number[]} the first event of each, from the last round back
   */
  #startsOfRounds() {
    const starts = [];
    const called = new Set();
    for (let time = this.codes.length - 1, start = 0; time >= 0; time--) {
      if (this.codes[time] % 3 !== CALL_BY_TEST) continue;
      if (called.has(this.codes[time])) {
        starts.push(start);
        called.clear();
      }
      called.add(this.codes[time]);
      start = time;
    }
    return [...starts, 0];
  }

  /** As `Trace` in protocol.hpp. @param {import('./failure.js').Failure} [failure] */
  summary(failure) {
    const starts = failure ? this.#startsOfRounds() : [0];
    const likeness = failure && likenessTo(failure);
    /** @type {Map<number, {first: number, last: number, rounds: Set<number>}>} */
    const statements = new Map();
    /** @type {Map<number, {traits: number, earlier: number, first: number, firstActual: number}>} */
    const nodes = new Map();
    let round = starts.length - 1;
    this.codes.forEach((code, time) => {
      if (time === starts[round - 1]) round--;
      const id = Math.floor(code / 3);
      if (code % 3 === STATEMENT && failure) {
        const visit = statements.get(id) ?? { first: time, last: time, rounds: new Set() };
        if (round === 0 && !visit.rounds.has(0)) visit.first = time;
        visit.last = time;
        visit.rounds.add(round);
        statements.set(id, visit);
      } else if (code % 3 === VALUE) {
        const seen = nodes.get(id) ?? { traits: 0, earlier: 0, first: time, firstActual: 0 };
        const like = likeness && this.values[time] !== NO_PRIMITIVE ? likeness(this.values[time]) : 0;
        if (round === 0 && seen.traits === 0) seen.first = time;
        if (round === 0 && like & (TRAIT.actual | TRAIT.partlyActual)) seen.firstActual ||= time;
        seen[round === 0 ? 'traits' : 'earlier'] |= this.traits[time] | like;
        nodes.set(id, seen);
      }
    });
    return {
      rounds: starts.length,
      statements: [...statements].map(([id, { first, last, rounds }]) => [id, first, last, rounds.has(0) ? 1 : 0, rounds.size]),
      nodes: [...nodes].map(([id, { traits, earlier, first, firstActual }]) => [id, traits, earlier, first, firstActual]),
    };
  }
}

/** @type {Trace | undefined} */
let trace;

/** What observed code calls. */
const probes = {
  /** @param {number} statement */
  at(statement) {
    if (trace?.isOpen) trace.add(3 * statement + STATEMENT);
    return statement;
  },
  /** @param {number} id of a function's node */
  enter(id) {
    if (trace?.isOpen) trace.enter(id);
  },
};

/** @param {number} node @param {unknown} value */
function traceValue(node, value) {
  if (!trace?.isOpen) return;
  const isPrimitive = value === null || !['object', 'function', 'symbol'].includes(typeof value);
  trace.add(3 * node + VALUE, traitOf(value) | (value ? TRAIT.truthy : TRAIT.falsy), isPrimitive ? value : NO_PRIMITIVE);
}

function beginTrace() {
  trace = new Trace();
}

/** Call when an assertion fails without ending its test. What follows has no part in that failure. */
function closeTrace() {
  if (trace) trace.isOpen = false;
}

/** @param {import('./failure.js').Failure} [failure] none if the test has passed */
function takeTrace(failure) {
  const taken = trace;
  trace = undefined;
  return taken && (!failure || taken.codes.length < MAX_EVENTS) ? taken.summary(failure) : undefined;
}

module.exports = { beginTrace, closeTrace, probes, takeTrace, traceValue };
