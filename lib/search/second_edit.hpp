#pragma once

#include "testbench/monitor.hpp"
#include "testbench/test_bench.hpp"

namespace mbfl {

/// Searches the program as `first` leaves it, and gives the bench the pairs that repair it. `first` is of one edit.
void seek_second_edit(const Mutant& first, TestBench& bench, Monitor& monitor);

}  // namespace mbfl
