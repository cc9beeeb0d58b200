#pragma once

#include "testbench/generated/inquiry.hpp"

namespace mbfl {

/// Looks for a failing input with every generator there is, in turns. Throws `NoFailure` if they all run dry or time
/// out, and `Cancelled` if it is stopped.
Test hunt_failure(const Codebase& code, const std::vector<Value>& seeds, Setting& setting);

}  // namespace mbfl
