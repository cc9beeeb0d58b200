// Searching for the edits that make failing tests pass, on any test bench.
#pragma once

#include "testbench/monitor.hpp"
#include "testbench/test_bench.hpp"

namespace mbfl {

/// The bench's evidence gets all that is found, also if this throws `Interrupted`.
void seek_repairs(TestBench& bench, Monitor& monitor);

}  // namespace mbfl
