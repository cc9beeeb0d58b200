// A check: the pages hold every item once, in order, and none is empty or too long.
const assert = require('node:assert');

module.exports = function check([items, size], pages) {
  if (!Array.isArray(items) || !Number.isInteger(size) || size < 1) return undefined;
  assert.deepStrictEqual(pages.flat(), items);
  return pages.every((page) => page.length > 0 && page.length <= size);
};
