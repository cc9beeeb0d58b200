// The model of lib/rank/model.cpp: a line's share is the softmax of a weighted sum of its features, and a logistic
// curve turns that into its probability.
'use strict';
const { minimize } = require('./minimize');

/** @typedef {import('./recordings').Table} Table */
/** @typedef {Record<string, number>} Weights */
/** @typedef {{slope: number, offset: number}} Calibration */

/** @type {WeakMap<number[], {rows: Int32Array, values: Float64Array}>} Most features are 0 on most lines. */
const sparseColumns = new WeakMap();

/** @param {number[]} column */
function sparse(column) {
  if (!sparseColumns.has(column)) {
    const rows = Int32Array.from([...column.keys()].filter((row) => column[row] !== 0));
    sparseColumns.set(column, { rows, values: Float64Array.from(rows, (row) => column[row]) });
  }
  return sparseColumns.get(column);
}

/** @param {ReturnType<typeof sparse>[]} columns @param {number[]} weights @param {number} count of lines */
function softmax(columns, weights, count) {
  const shares = new Float64Array(count);
  columns.forEach(({ rows, values }, feature) => {
    for (let i = 0; i < rows.length; i++) shares[rows[i]] += weights[feature] * values[i];
  });
  const best = shares.reduce((a, b) => Math.max(a, b), -Infinity);
  let total = 0;
  for (let i = 0; i < count; i++) total += shares[i] = Math.exp(shares[i] - best);
  for (let i = 0; i < count; i++) shares[i] /= total;
  return shares;
}

/** @param {Table} table @param {Weights} weights */
const sharesOf = ({ columns, lines }, weights) => softmax(Object.keys(weights).map((name) => sparse(columns[name] ?? [])), Object.values(weights), lines.length);

/**
 * Makes the joint share of each table's faulty lines likely, under a normal prior for each weight.
 * @param {{table: Table, weight: number}[]} samples @param {Weights} means @param {number} deviation @returns {Weights}
 */
function fitWeights(samples, means, deviation) {
  const names = Object.keys(means);
  const prepared = samples.map(({ table, weight }) => ({ weight, faulty: table.lines.map(({ isFaulty }) => isFaulty), columns: names.map((name) => sparse(table.columns[name])) }));
  const fitted = minimize((weights) => {
    const gradient = names.map((name, i) => (weights[i] - means[name]) / deviation ** 2);
    let loss = gradient.reduce((sum, slope) => sum + (slope * deviation) ** 2 / 2, 0);
    for (const { weight, faulty, columns } of prepared) {
      const shares = softmax(columns, weights, faulty.length);
      const hit = shares.reduce((sum, share, i) => sum + (faulty[i] ? share : 0), Number.MIN_VALUE);
      loss -= weight * Math.log(hit);
      for (let i = 0; i < faulty.length; i++) shares[i] -= faulty[i] ? shares[i] / hit : 0;
      columns.forEach(({ rows, values }, feature) => {
        let sum = 0;
        for (let i = 0; i < rows.length; i++) sum += shares[rows[i]] * values[i];
        gradient[feature] += weight * sum;
      });
    }
    return { loss, gradient };
  }, Object.values(means));
  return Object.fromEntries(names.map((name, i) => [name, fitted[i]]));
}

const SHARES = { min: 1e-7, max: 0.999 };
const logitOf = (share) => -Math.log(1 / (SHARES.min + (SHARES.max - SHARES.min) * share) - 1);

/** @param {number} share @param {Calibration} calibration */
const probabilityOf = (share, { slope, offset }) => 1 / (1 + Math.exp(-offset - slope * logitOf(share)));

/** Platt scaling. @param {{share: number, isFaulty: boolean, weight: number}[]} lines @returns {Calibration} */
function fitCalibration(lines) {
  const [slope, offset] = minimize(([a, b]) => {
    const result = { loss: 0, gradient: [0, 0] };
    for (const { share, isFaulty, weight } of lines) {
      const probability = probabilityOf(share, { slope: a, offset: b });
      result.loss -= weight * Math.log(isFaulty ? probability : 1 - probability);
      result.gradient[0] += weight * (probability - Number(isFaulty)) * logitOf(share);
      result.gradient[1] += weight * (probability - Number(isFaulty));
    }
    return result;
  }, [1, 0]);
  return { slope, offset };
}

module.exports = { fitCalibration, fitWeights, probabilityOf, sharesOf };
