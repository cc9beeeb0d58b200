// Deciding what mutants do to tests, many to a process.
#pragma once

#include "rank/tally.hpp"
#include "testbench/project/baseline.hpp"
#include "testbench/project/replayer.hpp"

namespace mbfl::suite {

/// A row in which only the tests that never reach the mutant are decided.
KillRow new_row(Mutant mutant, const Baseline& baseline, Effort& effort);

/// What `replay` would take for one row, roughly, before `SuiteJob::pace`.
double seconds_to_replay(const KillRow& row, const TestList& tests, const Baseline& baseline);

struct ReplayOptions {
  Wanted wanted{};        ///< If given, only these outcomes are decided. It may be called from any worker.
  double time_share = 1;  ///< Of the time limit, at which it gives up.
  /// Called from any worker, but for one row always from the same.
  std::function<void(const KillRow&, const Outcome&)> on_outcome{};
  /// The same, for a mutant that leaves state behind. It would cost a new start at every test, so it meets no more.
  std::function<void(KillRow&)> on_damage{};
};

/// Without any variant.
ReplayOrder replay_order_for(const SuiteTest& test, const Baseline& baseline);

/// Decides those of `tests` that are untried and can be replayed. A mutant that does not compile gets an empty row.
/// At the deadline it throws `Interrupted`, and the rows keep what is decided.
void replay(SuiteJob& job, const Baseline& baseline, const std::vector<KillRow*>& rows, const TestList& tests,
            const ReplayOptions& options = {});

Kill kill_of(const Outcome& outcome, const SuiteTest& test);
/// For a `Kill::closer`: whether the test gets to a later assertion, or half the way to what it expects.
bool is_halfway(const Outcome& outcome, const SuiteTest& test);

}  // namespace mbfl::suite
