// Treats mbfl-cli badly, and checks that it neither crashes nor leaves anything behind.
// STRESS_ONLY=TEXT keeps the scenarios whose names hold that text.
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const { runChecks } = require('../reports/tally.js');
const { Scratch } = require('./scratch.js');

const TOPICS = ['runaways', 'workers', 'signals', 'writing', 'paths', 'saving'];

runChecks(async ({ cli, folder, tally }) => {
  const scenarios = [];
  for (const topic of TOPICS) require(`./${topic}.js`)((name, action) => scenarios.push({ name: `${topic}: ${name}`, action }));
  for (const { name, action } of scenarios.filter((each) => each.name.includes(process.env.STRESS_ONLY ?? ''))) {
    const root = fs.realpathSync(fs.mkdtempSync(path.join(folder, 'stress-')));
    await tally.attempt(name, () => action(new Scratch(cli, root)));
  }
});
