#pragma once

#include "infer/model.hpp"

namespace mbfl::inference {

/// Up to `count` assertions for each function and each record: none that no mutant breaks, the simplest of those that
/// reject the same mutants, and first those that add most to what the others reject. They come ordered by what they
/// reject.
std::vector<Assertion> select_assertions(std::vector<Assertion> assertions, std::size_t count);

}  // namespace mbfl::inference
