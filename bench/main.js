#!/usr/bin/env node
// Measures how accurate and how fast mbfl is, and prints the figures as Markdown. See --help.
'use strict';
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { requireBaseline } = require('./harness/baseline');
const { selectCases, selectExamples } = require('./harness/cases');
const { renderChart } = require('./harness/chart');
const { renderTable } = require('./harness/markdown');
const { HELP, readOptions } = require('./harness/options');
const { Runner } = require('./harness/runner');
const { SECTIONS } = require('./harness/sections');

/** @param {import('./harness/options').Options} options */
function describe({ sets, only, sample }) {
  const limits = [sets && `sets: ${sets.join(', ')}`, only && `only ${only.join(', ')}`, sample > 1 && `a sample of one case in ${sample}`];
  const scope = limits.filter(Boolean).join('; ');
  const machine = `${os.availableParallelism()} cores of ${os.cpus()[0]?.model ?? os.arch()}, Node.js ${process.versions.node}`;
  return { title: `Benchmark${scope && ` (${scope})`}`, machine };
}

/** Returns whether any table had figures to draw. @param {import('./harness/options').Options} options */
function saveChart(options, sections) {
  const panels = Object.values(sections).flatMap((tables) => tables.flatMap((table) => table.panel ?? []));
  if (panels.length === 0) return false;
  fs.mkdirSync(path.dirname(options.chart), { recursive: true });
  fs.writeFileSync(options.chart, renderChart(describe(options), panels));
  return true;
}

async function main() {
  const options = readOptions(process.argv.slice(2));
  if (options.help) return console.log(HELP);
  const hasOwnCases = options.sections.some((name) => SECTIONS[name].hasOwnCases);
  if (selectCases(options).length === 0 && !hasOwnCases) throw new Error('no case matches the filters');
  if (options.sections.some((name) => SECTIONS[name].needsBaseline)) requireBaseline();

  const runner = new Runner(options.bin, options.beside);
  const { verbose, sets, only, sample, resume } = options;
  const selectors = { select: selectCases.bind(null, options), selectExamples: selectExamples.bind(null, options) };
  const bench = { runner, verbose, sets, only, sample, resume, ...selectors };
  const sections = {};
  // Saved before the first section and after each, so that a bad path shows at once and an interrupted run leaves something.
  const save = () => options.json && fs.writeFileSync(options.json, `${JSON.stringify({ options, sections, runs: runner.log }, null, 2)}\n`);

  save();
  const { title, machine } = describe(options);
  console.log(`# ${title}\n\n${machine}.\n`);
  let hasChart = false;
  for (const name of options.sections) {
    sections[name] = (await SECTIONS[name].measure(bench)).filter((table) => table.rows.length > 0);
    console.log(`## ${SECTIONS[name].title}\n`);
    console.log(sections[name].map(renderTable).join('\n') || 'None of the chosen cases belongs to this section.\n');
    save();
    hasChart = saveChart(options, sections);
  }
  if (hasChart) console.error(`The chart is in ${options.chart}`);
  if (runner.failures > 0) {
    console.log(`**Failed runs: ${runner.failures}.** They score no points, and their times mean little.`);
    process.exitCode = 1;
  }
}

process.on('SIGINT', () => process.exit(130));
process.on('SIGTERM', () => process.exit(143));
main().catch((error) => {
  console.error(`bench: ${error.message}`);
  process.exitCode = 2;
});
