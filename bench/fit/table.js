// The text of lib/rank/weights.cpp.
'use strict';

/** @param {import('./softmax').Weights} given @param {import('./softmax').Weights} generated */
function weightsSource(given, generated) {
  const names = [...new Set([...Object.keys(given), ...Object.keys(generated)])].sort();
  const width = Math.max(...names.map((name) => name.length)) + 3;
  const cell = (weight = 0) => weight.toFixed(2).replace(/^-0\.00$/, '0.00').padStart(5);
  const rows = names.map((name) => `    Weight{${`"${name}",`.padEnd(width)} ${cell(given[name])}, ${cell(generated[name])}},\n`);
  return `// \`./dev fit write\` writes this file.
#include "rank/weights.hpp"

#include <array>

namespace mbfl {
namespace {

// clang-format off
constexpr std::array weights = {
${rows.join('')}};
// clang-format on

}  // namespace

std::span<const Weight> fitted_weights() { return weights; }

}  // namespace mbfl
`;
}

module.exports = { weightsSource };
