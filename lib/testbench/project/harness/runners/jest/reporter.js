// Jest's only reporter. It hears of every file that cannot load, even when the adapter never gets to run.
'use strict';
const { requireFromJest } = require('./adapter.js');
const { noteBroken, noteFile } = require('../../recorder.js');

/** Jest's complaint about a file that loads but defines no test. */
const IS_EMPTY = /must contain at least one test/;
/** Ends the page of advice that Jest puts before a syntax error. */
const DETAILS = /Details:.*\n/;

// Jest would order the next run's files by this one's results. Tests of one name are told apart by their order.
requireFromJest('@jest/test-sequencer').default.prototype.cacheResults = () => {};

module.exports = class {
  /** @param {{path: string}} file @param {{testExecError?: {message: string, stack?: string}, testResults: unknown[]}} result */
  onTestResult({ path }, { testExecError, testResults }) {
    if (!testExecError || testResults.length > 0 || IS_EMPTY.test(testExecError.message)) return;
    noteFile(path);
    const details = testExecError.stack?.split(DETAILS)[1];
    noteBroken(path, details ? { message: details, stack: details } : testExecError);
  }
};
