// Jest's only reporter. It hears of every file that cannot load, even when the adapter never gets to run.
'use strict';
const { noteBroken, noteFile } = require('./recorder.js');

/** Jest's complaint about a file that loads but defines no test. */
const IS_EMPTY = /must contain at least one test/;

module.exports = class {
  /** @param {{path: string}} file @param {{testExecError?: {message: string}, testResults: unknown[]}} result */
  onTestResult({ path }, { testExecError, testResults }) {
    if (!testExecError || testResults.length > 0 || IS_EMPTY.test(testExecError.message)) return;
    noteFile(path);
    noteBroken(path, testExecError);
  }
};
