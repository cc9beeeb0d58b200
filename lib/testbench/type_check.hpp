// The project's own type check. Tests often run without it, so an edit can pass them and still not compile.
#pragma once

#include "evidence/evidence.hpp"
#include "testbench/job.hpp"

namespace mbfl {

/// Runs the project's `tsc` on each edit that would be offered as the fix, and marks those that add an error.
void check_types_of_fixes(Evidence& evidence, Job& job);

}  // namespace mbfl
