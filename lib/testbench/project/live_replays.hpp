#pragma once

#include <set>

#include "testbench/project/live_runner.hpp"

namespace mbfl::suite {

struct LiveRows {
  std::set<const KillRow*> injected;
  /// Of those, the ones that leave state behind. Each would cost a new start at every test, so it has met no more.
  std::vector<KillRow*> damaging;
};

/// Takes the rows through the tests in one pass, and decides the wanted outcomes by injection. It notes in the baseline
/// which tests are flaky or cannot be replayed.
LiveRows replay_live(SuiteJob& job, Baseline& baseline, const Hooks& hooks, const std::vector<KillRow*>& rows,
                     const Wanted& wanted, double time_share);

}  // namespace mbfl::suite
