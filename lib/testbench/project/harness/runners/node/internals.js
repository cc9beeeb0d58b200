// Reaches the class behind node:test's tests, which the module does not export.
'use strict';
const { createHook } = require('node:async_hooks');

/**
 * @typedef {object} Test A test, a suite, a hook or the root.
 * @property {string} name
 * @property {Function} fn
 * @property {Test | null} parent
 * @property {Test} root
 * @property {Test[]} subtests
 * @property {Record<string, Test[]>} hooks
 * @property {string} [reportedType]
 * @property {boolean} only
 * @property {boolean} skipped
 * @property {boolean} isTodo
 * @property {boolean} [filtered]
 * @property {boolean} passed
 * @property {any} error
 * @property {number | null} timeout
 * @property {number} concurrency
 * @property {number} activeSubtests
 * @property {number} [expectedAssertions]
 * @property {boolean} [expectFailure]
 * @property {AbortController} abortController
 * @property {{reset: () => void} | null} mock
 * @property {object} reporter
 * @property {{snapshotManager?: {cache: Map<string, {nameCounts: Map<string, number>}>} | null}} harness The root's.
 * @property {Promise<void>} [buildSuite]
 * @property {() => void} [applyFilters]
 * @property {() => object} getRunArgs
 * @property {(...args: any[]) => Test} createSubtest
 * @property {() => boolean} hasConcurrency
 * @property {(...args: any[]) => Promise<void>} run
 * @property {(kind: string, args: object) => Promise<void>} runHook
 * @property {(value?: unknown) => void} postRun
 */

/** Whether the children of this one are tests in their own right, not subtests. @param {Test} test */
const isGroup = (test) => test.reportedType === 'suite' || (test.parent === null && test.constructor.name === 'Test');

/** Calls `patch` when the root is made, before any test. Tests then run one at a time. @param {(prototype: Test) => void} patch */
function patchTests(patch) {
  const watch = createHook({
    init(id, type, trigger, resource) {
      if (type !== 'Test') return;
      watch.disable();
      /** @type {Test} */
      const prototype = Object.getPrototypeOf(resource);
      const { hasConcurrency } = prototype;
      prototype.hasConcurrency = function () {
        return isGroup(this) ? this.activeSubtests === 0 : hasConcurrency.call(this);
      };
      patch(prototype);
    },
  }).enable();
}

module.exports = { isGroup, patchTests };
