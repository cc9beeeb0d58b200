#pragma once

#include <functional>

#include "base/value.hpp"

namespace mbfl {

struct ReductionStyle {
  bool backwards = false;   ///< Try to drop later parts first. The two directions often end at different inputs.
  bool exhaustive = false;  ///< Also take words apart and shrink numbers, which makes runs no faster.
  int max_attempts = 1000;
};

enum class Attempt { fails, passes, enough };

/// Hierarchical delta debugging: drops elements, keys and pieces of text, from the outside in, for as long as
/// the input fails and `judge` has not had enough. The input stays an array. No candidate is asked about twice.
Value reduce_input(Value input, const ReductionStyle& style, const std::function<Attempt(const Value&)>& judge);

}  // namespace mbfl
