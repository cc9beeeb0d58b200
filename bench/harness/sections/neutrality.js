// Whether instrumenting changes what real packages do.
'use strict';
const { entryIn, outputOf } = require('../../real-bugs/unpack');
const { against } = require('../markdown');
const { releasesOf } = require('../releases');

/** @param {import('.').Bench} bench */
async function measure({ runner, only }) {
  const styles = (await releasesOf('styles')).filter(({ id }) => !only || only.includes(id));
  const results = await runner.mutantsOff(styles.map((style) => ({ ...style, set: 'styles', name: style.id })));
  const rows = [];
  for (const [index, style] of styles.entries()) {
    const { mutants = '-', outputs = [] } = results[index];
    let same = 0;
    for (const [i, seen] of outputs.entries()) {
      if (seen.length === 1 && seen[0] === (await outputOf(entryIn(style.folder, style), style.inputs[i]))) same++;
    }
    const { length } = style.inputs;
    rows.push({ package: style.id, 'mutants in place': mutants, 'inputs as in plain Node.js': against(`${same} of ${length}`, 'all', same === length) });
  }
  return [{ rows }];
}

module.exports = { title: 'Neutrality', summary: 'five packages, plain and with mutants in place but off', optional: true, hasOwnCases: true, measure };
