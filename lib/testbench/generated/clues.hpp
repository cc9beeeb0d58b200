// Evidence that takes no mutant.
#pragma once

#include "testbench/generated/generated_tests.hpp"

namespace mbfl {

/// Notes where failing tests throw, or loop without end.
void locate_symptom(GeneratedTests& generated);

}  // namespace mbfl
