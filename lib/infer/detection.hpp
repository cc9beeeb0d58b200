#pragma once

#include "engine/node/sieve.hpp"
#include "infer/model.hpp"

namespace mbfl::inference {

/// Fewer distinct calls than this support nothing.
inline constexpr std::size_t fewest_calls = 8;
/// Every candidate is evaluated on every call, so the calls are thinned to this many.
inline constexpr std::size_t max_calls = 200;

/// The assertions that hold on all recorded calls of that function, the simplest of each form. `index` is its place
/// among the functions.
std::vector<Assertion> detect(const Function& function, std::size_t index, node::Sieve& sieve);

}  // namespace mbfl::inference
