#pragma once

#include "testbench/project/baseline.hpp"

namespace mbfl::suite {

/// Gives each failing test the visits of its trace in `log`, as compared with those of the passing tests there.
void add_traces(const Log& log, Baseline& baseline);

}  // namespace mbfl::suite
