#pragma once

#include "testbench/generated/generated_tests.hpp"

namespace mbfl {

/// Looks for a failing input with every generator there is, in turns. Throws `NoFailure` if they all run dry or time
/// out, and `Cancelled` if it is stopped.
Test hunt_failure(const Codebase& code, const std::vector<Value>& seeds, OracleJob& job);

}  // namespace mbfl
