// Evidence that takes no mutant.
#pragma once

#include "testbench/generated/generated_tests.hpp"

namespace mbfl {

/// Notes where failing tests throw, or loop without end.
void locate_symptom(GeneratedTests& generated);

/// Notes the lines that have changed since the version that is the oracle.
void note_recent_changes(GeneratedTests& generated);

}  // namespace mbfl
