// The good version as an oracle: functions get varied arguments in it, in the present one, and under each edit.
#pragma once

#include "testbench/project/baseline.hpp"

namespace mbfl::suite {

/// As `Replayer::compare_with_good_version`. The good version is the present one with the guilty change undone.
void compare_with_good_version(const std::vector<KillRow*>& rows, std::size_t lead, SuiteJob& job,
                               const Baseline& baseline);

}  // namespace mbfl::suite
