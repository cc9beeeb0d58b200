#pragma once

#include "testbench/generated/generated_tests.hpp"

namespace mbfl {

/// Applies the best partial repairs, one at a time, and searches for an edit that fixes what each leaves failing.
/// A pair that survives checking goes into the evidence for both its lines.
void search_for_second_edit(GeneratedTests& generated);

}  // namespace mbfl
