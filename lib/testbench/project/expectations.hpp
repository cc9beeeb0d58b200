#pragma once

#include "mutate/hints.hpp"
#include "testbench/project/baseline.hpp"

namespace mbfl::suite {

/// What the failing tests' assertions tell of the right behaviour.
Hints hints_of(const Baseline& baseline);

}  // namespace mbfl::suite
