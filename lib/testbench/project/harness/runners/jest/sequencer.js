// Drops the unwanted test files before Jest builds an environment for them.
'use strict';
const { requireFromJest } = require('./adapter.js');
const { wantsFile } = require('../../plan.js');

module.exports = class extends requireFromJest('@jest/test-sequencer').default {
  /** @param {{path: string}[]} files */
  sort(files) {
    return super.sort(files.filter(({ path }) => wantsFile(path)));
  }
};
