// Tries inferred conditions on fresh inputs, from the baseline's generator, which shares nothing with mbfl's.
'use strict';
const fs = require('node:fs');
const { watching } = require('./conditions');

/** @typedef {import('./conditions').Contract} Contract */

/**
 * One condition of the report.
 * @typedef {object} Claim
 * @property {string} owner the name of a function or a record
 * @property {'preconditions' | 'postconditions' | 'invariants'} list
 * @property {string} text
 * @property {number} breaks how many inputs broke it
 * @property {string} [witness] the shortest of those, as JSON
 */

const FRESH_INPUTS = 10000;
const MAX_ATTEMPTS = 10 * FRESH_INPUTS;
const SEED = 1;
/** A run that takes more steps than this counts as a hang. */
const STEP_LIMIT = 1e5;
const SIDES = ['preconditions', 'postconditions'];

/** Makes the errors that a program throws on purpose plain objects, so that only the engine's are native. */
const PLAIN_ERRORS = ['Error', 'TypeError', 'RangeError', 'SyntaxError'].map((name) => `function ${name}(message) { return { message }; }`).join('\n');

/** @param {any} report the output of `infer` @returns {Claim[]} */
function claimsOf({ functions, records }) {
  const listed = (owner, list) => owner[list].map(({ text }) => ({ owner: owner.name, list, text, breaks: 0 }));
  return [...functions.flatMap((one) => SIDES.flatMap((side) => listed(one, side))), ...records.flatMap((one) => listed(one, 'invariants'))];
}

/** An invariant as it reads in a function that has another name for the record. @param {Claim} invariant @param {string} name */
const renamed = ({ owner, text }, name) => text.replace(/'(?:\\.|[^'])*'|\.?[\w$]+/g, (token) => (token === owner ? name : token));

/**
 * What a condition of the module stands for: a condition of the function, an invariant, or both.
 * @param {Claim[]} claims @param {Contract} contract @param {string} side @param {string} text
 */
function claimsBehind(claims, { name, parameters }, side, text) {
  const invariants = claims.filter(({ list }) => list === 'invariants');
  const own = claims.filter(({ owner, list }) => owner === name && list === side);
  const same = [...own, ...invariants].filter((claim) => claim.text === text);
  if (same.length > 0) return same;
  const alike = invariants.filter((claim) => [...parameters, 'result'].some((other) => renamed(claim, other) === text));
  if (alike.length === 0) throw new Error(`the module checks a condition of ${name} that is not reported: ${text}`);
  return alike;
}

/**
 * Loads a program with every function that has a contract wrapped.
 * @param {string} source @param {Contract[]} contracts @param {Claim[]} claims
 * @returns {(json: string) => Set<Claim> | undefined} what an input breaks; nothing after an engine error or a hang
 */
function loadChecked(source, contracts, claims) {
  const { load } = require('../baseline/sandbox');
  const { parse } = require('../baseline/semantics');
  // The sandbox calls the first function. Without arguments, this one gives access to the program's declarations.
  const replacements = contracts.map(({ name }, index) => `${name} = __wrap(${name}, ${index});`).join(' ');
  const entry = `function __enter(__args) { return __args ? ${parse(source).body[0].id.name}(...__args) : (__wrap) => { ${replacements} }; }`;
  const program = load([entry, source, PLAIN_ERRORS].join('\n'));

  const unchecked = new Set(claims);
  let broken;
  program.run('[]', STEP_LIMIT).value((original, position) => {
    const contract = contracts[position];
    const behind = Object.fromEntries(SIDES.map((side) => [side, contract[side].map((text) => claimsBehind(claims, contract, side, text))]));
    for (const claim of Object.values(behind).flat(2)) unchecked.delete(claim);
    return watching(contract, original, (side, index) => behind[side][index].forEach((claim) => broken.add(claim)));
  });
  for (const { owner, text } of unchecked) throw new Error(`the module lacks a reported condition of ${owner}: ${text}`);

  return (json) => {
    broken = new Set();
    const { kind, steps } = program.run(`[${json}]`, STEP_LIMIT);
    return kind === 'error' || kind === 'runaway' || steps > STEP_LIMIT ? undefined : broken;
  };
}

/**
 * @param {{program: string, input: string, specification: string}} files
 * @param {any} report the output of the `infer` that wrote the specification
 * @returns {{inputs: number, leftOut: number, conditions: number, fallen: Claim[]}} `inputs` are distinct, and exclude those left out
 */
function tryFreshInputs(files, report) {
  const { mutator, seeded } = require('../baseline/generate');
  const source = fs.readFileSync(files.program, 'utf8');
  const input = JSON.parse(fs.readFileSync(files.input, 'utf8'));
  const claims = claimsOf(report);
  const check = loadChecked(source, require(files.specification).specification.functions, claims);

  const random = seeded(SEED);
  const mutate = mutator(source, input, random);
  const first = JSON.stringify(input);
  const parents = [first];
  const seen = new Set(parents);
  let inputs = 0;
  for (let attempt = 0; attempt < MAX_ATTEMPTS && inputs < FRESH_INPUTS; attempt++) {
    const json = JSON.stringify(mutate(random.pick(parents)));
    if (seen.has(json)) continue;
    seen.add(json);
    const broken = check(json);
    if (!broken) continue;
    inputs++;
    // Children become parents, so that the inputs drift away from the first.
    if (json.length <= 2 * first.length + 200) parents.push(json);
    for (const claim of broken) {
      if (claim.breaks++ === 0 || json.length < claim.witness.length) claim.witness = json;
    }
  }
  return { inputs, leftOut: seen.size - 1 - inputs, conditions: claims.length, fallen: claims.filter((claim) => claim.breaks > 0) };
}

module.exports = { FRESH_INPUTS, tryFreshInputs };
