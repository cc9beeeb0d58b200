#pragma once

#include <set>

#include "testbench/project/live_runner.hpp"

namespace mbfl::suite {

/// Takes the rows through the tests in one pass, and decides the wanted outcomes by injection. It notes in the baseline
/// which tests are flaky or cannot be replayed. Returns the rows that could be injected.
std::set<const KillRow*> replay_live(SuiteJob& job, Baseline& baseline, const Hooks& hooks,
                                     const std::vector<KillRow*>& rows, const Wanted& wanted, double time_share);

}  // namespace mbfl::suite
