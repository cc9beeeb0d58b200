// The result, indexed for the questions that the views ask.

const HEAT_LEVELS = 5;

/**
 * A line's standing under one technique.
 * @typedef {object} Ranked
 * @property {Suspect} suspect
 * @property {number} rank From 1.
 * @property {number} score
 * @property {number} share Of the best score. No technique suspects a line that scores 0 or less, so its share is 0.
 * @property {number} heat The share as a level, from 0 to `HEAT_LEVELS`.
 */

/** @param {Place} place */
function keyOf({ file, line }) {
  return `${line}:${file}`;
}

/** The lines in one technique's order. */
class Ranking {
  /**
   * @param {Suspect[]} suspects Best first.
   * @param {number[]} scores
   */
  constructor(suspects, scores) {
    const best = scores.reduce((a, b) => Math.max(a, b), 0);
    /** @type {Ranked[]} */
    this.lines = suspects.map((suspect, i) => {
      const share = scores[i] > 0 ? scores[i] / best : 0;
      return { suspect, rank: i + 1, score: scores[i], share, heat: Math.ceil(share * HEAT_LEVELS) };
    });
    this.byPlace = new Map(this.lines.map((ranked) => [keyOf(ranked.suspect), ranked]));
    // A statement also owns the later line that its evidence points at, unless another starts there.
    for (const ranked of this.lines) {
      const key = keyOf({ file: ranked.suspect.file, line: ranked.suspect.at.line });
      if (!this.byPlace.has(key)) this.byPlace.set(key, ranked);
    }
  }

  /** @param {Place} place */
  at(place) {
    return this.byPlace.get(keyOf(place));
  }

  /** @param {string} file */
  inFile(file) {
    return this.lines.filter(({ suspect }) => suspect.file === file);
  }
}

class Model {
  /** @type {Map<string, StyledText[]>} */
  colouredFiles = new Map();
  /** @type {Map<string, Ranking>} */
  rankings = new Map();

  /** @param {Result} result */
  constructor(result) {
    const { details, groups = [] } = result;
    this.result = result;
    this.tests = details.tests;
    this.failing = details.tests.filter(({ fails }) => fails).length;
    this.passing = details.tests.length - this.failing;
    /** The result's own comes first. */
    this.techniques = [...new Set([result.technique, ...details.techniques.map(({ name }) => name)])];
    /** One for each fault. A result with a single cause is its own group. */
    this.groups =
      groups.length > 1
        ? groups
        : [{ tests: groups[0]?.tests ?? [], confidence: result.confidence, ranking: result.ranking }];
    const evidence = details.lines.map(({ reachedBy }) => ({ reachedBy, mutants: /** @type {Mutant[]} */ ([]) }));
    for (const mutant of details.mutants) evidence[mutant.line].mutants.push(mutant);
    this.evidence = new Map(result.ranking.map((suspect, i) => [keyOf(suspect), evidence[i]]));
  }

  /** @param {Place} place */
  evidenceAt(place) {
    return this.evidence.get(keyOf(place)) ?? { reachedBy: '', mutants: [] };
  }

  /** @param {string} file */
  linesOf(file) {
    const text = () => this.result.details.files.find(({ name }) => name === file)?.text ?? '';
    return remembered(this.colouredFiles, file, () => colouredLines(text()));
  }

  /**
   * Only the result's own technique ranks each group apart. The others rank all failing tests together.
   * @param {string} technique
   * @param {number} group
   */
  ranking(technique, group) {
    const { result } = this;
    const other = result.details.techniques.find(({ name }) => name === technique && name !== result.technique);
    return remembered(this.rankings, other ? technique : String(group), () => {
      const suspects = other ? other.order.map((index) => result.ranking[index]) : this.groups[group].ranking;
      return new Ranking(suspects, other?.scores ?? suspects.map(({ score }) => score));
    });
  }
}

/**
 * @template Value
 * @param {Map<string, Value>} memory
 * @param {string} key
 * @param {() => Value} compute
 */
function remembered(memory, key, compute) {
  const value = memory.get(key) ?? compute();
  memory.set(key, value);
  return value;
}
