#pragma once

#include <set>

#include "suite/replaying.hpp"

namespace mbfl::suite {

/// Takes mutants that have met failing tests on through the rest, and adds to the evidence those that matter.
class Ledger {
 public:
  Ledger(Laboratory& laboratory, const Survey& survey, Evidence& evidence);

  [[nodiscard]] const TestList& failing() const { return failing_; }

  /// Replays passing tests on the rows that fix a test. Unless the search is thorough, it gives up on each as soon as
  /// it is seen to be no repair. Classic rows that merely change an output wait for `complete_classic_rows`.
  void follow_up(std::vector<KillRow> rows);
  /// Replays passing tests on the rows that wait, for about that long.
  void complete_classic_rows(double seconds);
  /// For mutants that cannot be replayed: runs the failing tests, and then all for those that change something.
  void try_cold(std::vector<KillRow> rows);
  /// Runs the whole suite afresh on the rows of these mutants, once each. False if none was left to run.
  bool confirm(const std::vector<Mutant>& mutants);

 private:
  [[nodiscard]] Kills kills_of(const KillRow& row) const;
  [[nodiscard]] std::vector<KillRow*> narrow(std::vector<KillRow*> hopefuls);
  [[nodiscard]] std::vector<KillRow*> best_of_each_statement(std::vector<KillRow*> rows, int count) const;
  void enter(const std::vector<KillRow*>& rows);

  Laboratory& laboratory_;
  const Survey& survey_;
  Evidence& evidence_;
  TestList all_;
  TestList failing_;
  std::vector<KillRow> waiting_;
  std::set<std::size_t> confirmed_;
};

}  // namespace mbfl::suite
