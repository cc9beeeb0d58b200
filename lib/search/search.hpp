// Searching for the edits that make failing tests pass, on any test bench.
#pragma once

#include "testbench/test_bench.hpp"

namespace mbfl {

/// Adds rows to the evidence, which has the spectrum of the bench's tests. It may throw `Interrupted`, and then leaves
/// all that it has found.
void seek_repairs(TestBench& bench, Evidence& evidence);

}  // namespace mbfl
