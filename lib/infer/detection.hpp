#pragma once

#include "engine/node/sieve.hpp"
#include "infer/model.hpp"

namespace mbfl::inference {

/// Fewer distinct calls than this support nothing.
inline constexpr std::size_t fewest_calls = 8;
inline constexpr std::size_t max_calls = 200;

/// The assertions that hold on all recorded calls of that function, the simplest of each form. `index` is its place
/// among the functions.
std::vector<Assertion> detect(const Function& function, std::size_t index, node::Sieve& sieve);

}  // namespace mbfl::inference
