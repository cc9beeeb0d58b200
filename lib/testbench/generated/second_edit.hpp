#pragma once

#include "testbench/generated/inquiry.hpp"

namespace mbfl {

/// Applies the best partial repairs, one at a time, and searches for an edit that mends what each leaves failing.
/// A pair that survives checking goes into the evidence for both its lines.
void search_for_second_edit(Inquiry& inquiry);

}  // namespace mbfl
