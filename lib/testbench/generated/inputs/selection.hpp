#pragma once

#include "testbench/generated/inputs/test.hpp"

namespace mbfl {

/// The tests that mutants are measured on.
struct ChosenTests {
  Tests failing;  ///< The lightest first, then each as unlike the earlier ones as can be had cheaply.
  Tests passing;  ///< Near misses, likewise varied.

  [[nodiscard]] Tests all() const;
};

/// Up to `count` tests that are unlike each other, and cost about `usual_weight`.
Tests varied_tests(Tests tests, std::size_t count, Steps usual_weight);

ChosenTests select_suite(const Tests& pool, std::size_t max_failing, std::size_t max_passing);

}  // namespace mbfl
