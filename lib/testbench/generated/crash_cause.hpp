// One line can crash with one message for many reasons: a lookup has missed, or an argument was never given.
#pragma once

#include "testbench/generated/generated_tests.hpp"

namespace mbfl {

/// Finds edits that end the reported crash. From then on, a new input counts only if they end its crash too, so that
/// neither reduction nor generation slips to another cause. Without any, it must reach all that the reported one does.
/// `observations` are those of the reported input.
void pin_cause_of_crash(GeneratedTests& generated, Observations observations);

}  // namespace mbfl
