#pragma once

#include <set>

#include "testbench/monitor.hpp"
#include "testbench/project/replayer.hpp"

namespace mbfl::suite {

/// Adds rows to the evidence, and sees that each gets the cold runs that it needs, once.
class OutcomeTable {
 public:
  OutcomeTable(Replayer& replayer, Monitor& monitor, Evidence& evidence);

  [[nodiscard]] const TestList& all_tests() const { return all_; }
  [[nodiscard]] const TestList& failing_tests() const { return failing_; }
  [[nodiscard]] Kills kills_of(const KillRow& row) const;

  /// Leaves the rows empty. An edit that breaks nothing is weighed for how natural it looks.
  void enter(const std::vector<KillRow*>& rows);
  /// The best `count` rows of each statement. Whether deleting it would do says much about those, so that row stays
  /// too.
  [[nodiscard]] std::vector<KillRow*> best_of_each_statement(std::vector<KillRow*> rows, int count) const;
  /// Runs the failing tests, and then all for the rows that fix one, or with `wants_all_changes` that change one.
  void try_cold(std::vector<KillRow> rows, bool wants_all_changes);
  /// Has the replayer confirm the rows of these mutants. False if none was left to confirm.
  bool confirm(const std::vector<Mutant>& mutants);

  /// Enough to show a line's rivals, and to tell which failing tests belong together.
  static constexpr int rows_kept_at_a_statement = 4;

 private:
  Replayer& replayer_;
  Monitor& monitor_;
  Evidence& evidence_;
  TestList all_;
  TestList failing_;
  std::set<std::size_t> confirmed_;
};

}  // namespace mbfl::suite
