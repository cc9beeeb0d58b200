#pragma once

#include "mbfl/result.hpp"
#include "testbench/generated/generated_tests.hpp"

namespace mbfl::inference {

/// Sets the result's broken rule, or adds a note on why there is none.
void find_broken_rule(GeneratedTests& generated, Result& result);

}  // namespace mbfl::inference
