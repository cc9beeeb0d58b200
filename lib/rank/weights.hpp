#pragma once

#include <span>
#include <string_view>

namespace mbfl {

/// A project's own tests and generated ones prove different things, so each kind has its own number.
struct Weight {
  std::string_view name;
  double in_given_tests;
  double in_generated_tests;
};

/// By feature, what it adds to the logarithm of a line's odds. Two more rows, `calibration/slope` and
/// `calibration/offset`, turn the logit of a line's share into that of its probability.
std::span<const Weight> fitted_weights();

}  // namespace mbfl
