#pragma once

#include "base/value.hpp"

namespace mbfl {

/// The model's features for a case, which has the path of its `evidence` and the `file` and `line` of each `fault`.
/// Gives a table for each group of failing tests.
Value features_of(const Value& one);

}  // namespace mbfl
