#pragma once

#include "evidence/evidence.hpp"
#include "history/undo_mutants.hpp"

namespace mbfl {

/// What coverage says of the changes since a good version, for one failing test.
class SuspectChanges {
 public:
  /// The code and the delta must outlive it.
  SuspectChanges(const history::Delta& delta, const Codebase& code, const Evidence& evidence, std::size_t lead);

  /// All of them, the likeliest to have made the test fail first.
  [[nodiscard]] const std::vector<std::size_t>& in_order() const { return order_; }
  /// Those of statements that the test reaches, the likeliest first.
  [[nodiscard]] std::vector<history::UndoMutant> mutants() const;

  /// The statements to blame if undoing these changes ends the failure, each with its share of them from 0 to 1.
  [[nodiscard]] std::vector<std::pair<const Node*, double>> statements_of(const history::ChangeSet& changes) const;
  /// The locations in the functions that these changes have begun to call.
  [[nodiscard]] std::set<std::size_t> exposed_by(const history::ChangeSet& changes) const;

 private:
  [[nodiscard]] double chance_of(const Node& statement) const { return chances_[statement.statement_index]; }

  const history::Delta& delta_;
  const Codebase& code_;
  std::vector<double> chances_;  ///< By statement. Zero for one that the test does not reach.
  std::vector<std::size_t> order_;
};

}  // namespace mbfl
