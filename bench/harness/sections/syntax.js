// The share of real files that mbfl parses, and that mean the same once instrumented.
'use strict';
const { groupBy } = require('../cases');
const { show } = require('../markdown');
const { selectSuites } = require('../real-suites/cases');
const { chooseSources } = require('../syntax/files');

/** @typedef {import('../syntax/files').Source} Source */
/** @typedef {Source & import('../syntax/verdict').Verdict} Result */

const BATCH_FILES = 100;
const REASON_LENGTH = 100;

/** Loads TypeScript on first use, so that the other sections run without it. @param {import('../runner').Runner} runner @param {Source[]} sources */
async function judge(runner, sources) {
  const { verdictOn } = require('../syntax/verdict');
  const results = [];
  for (let start = 0; start < sources.length; start += BATCH_FILES) {
    const batch = sources.slice(start, start + BATCH_FILES);
    console.error(`[${start + batch.length}/${sources.length}] instrument`);
    const texts = await runner.instrument(batch.map(({ file }) => file));
    results.push(...batch.map((source, index) => ({ ...source, ...verdictOn(source.file, texts[index]) })));
  }
  return results;
}

/** @param {[string, Result[]]} group @returns {import('../markdown').Row} */
function rowOf([language, results]) {
  const count = (parsed) => results.filter((result) => result.parsed === parsed).length;
  const files = results.length - count('left out');
  const withShare = (part) => `${part} (${show.percent(part / files)})`;
  return {
    language,
    files,
    'parsed whole': withShare(count('whole')),
    'a statement lost': count('partly'),
    refused: count('refused'),
    'the same instrumented': withShare(results.filter((result) => result.isSame).length),
    'left out': count('left out'),
  };
}

/** @param {Result} result @returns {import('../markdown').Row[]} */
const findingsOf = ({ name, findings }) => findings.map(({ line, reason }) => ({ file: name, line, reason: reason.split('\n')[0].slice(0, REASON_LENGTH) }));

/** @param {import('.').Bench} bench */
async function measure({ runner, only, sample, verbose }) {
  const sources = chooseSources(selectSuites({ only })).filter((_, index) => index % sample === 0);
  if (sources.length === 0) return [];
  const results = (await judge(runner, sources)).toSorted((a, b) => a.name.localeCompare(b.name, 'en'));
  const groups = [...groupBy(results, 'language').sort(([a], [b]) => a.localeCompare(b, 'en')), ['all', results]];
  return [
    { caption: 'Files from npm. Those that the TypeScript compiler rejects are left out of the other columns:', rows: groups.map(rowOf) },
    { caption: 'Files that are not parsed whole, or not the same instrumented:', rows: verbose ? results.flatMap(findingsOf) : [] },
  ];
}

module.exports = { title: 'Syntax', summary: 'real files that mbfl parses, and that mean the same once instrumented', optional: true, hasOwnCases: true, measure };
