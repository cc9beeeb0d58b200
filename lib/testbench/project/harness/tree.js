// Walks a runner's tree of suites.
'use strict';

/** @template {{parent?: Parent | null}} Parent @param {{parent?: Parent | null}} node @returns {Parent[]} outermost first */
const ancestorsOf = ({ parent }) => (parent ? [...ancestorsOf(parent), parent] : []);

module.exports = { ancestorsOf };
