// Where the search asks the solver for inputs that chance does not find. Each does nothing without a solver.
#pragma once

#include "testbench/generated/generated_tests.hpp"

namespace mbfl {

/// If generation has found hardly a failing input or hardly a passing one, adds the paths around the reduced input.
void solve_past_stall(GeneratedTests& generated);

/// If the best repairs are nearly tied, explores each repaired program for inputs that refute one.
void separate_rivals(GeneratedTests& generated);

}  // namespace mbfl
