// Evidence that takes no mutant.
#pragma once

#include "testbench/generated/inquiry.hpp"

namespace mbfl {

/// Notes where failing tests throw, or loop without end.
void locate_symptom(Inquiry& inquiry);

/// Notes the lines that have changed since the version that is the oracle.
void note_recent_changes(Inquiry& inquiry);

}  // namespace mbfl
