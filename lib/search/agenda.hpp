// Which mutants to try next, best first over all statements and tiers.
#pragma once

#include <map>

#include "evidence/evidence.hpp"

namespace mbfl {

struct Task {
  const Node* statement = nullptr;
  std::optional<Tier> tier;  ///< None for forced values, which come before any edit.

  bool operator<(const Task& other) const {
    return std::pair(statement, tier) < std::pair(other.statement, other.tier);
  }
};

class Agenda {
 public:
  /// For the statements that `lead` reaches. `evidence` is that of its group.
  Agenda(const Codebase& code, const Evidence& evidence, const TestRecord& lead);

  /// The likeliest to be at fault first.
  [[nodiscard]] std::vector<const Node*> statements() const;
  /// From 0 to 1, that the statement is the one at fault.
  [[nodiscard]] double chance_of(const Node& statement) const;

  /// Puts all tasks on the agenda. What has been learned stays.
  void restart(bool with_forced_values);
  /// The best tasks, one for a statement at most. None once the rest is unlikely to change the top.
  std::vector<Task> take(std::size_t count);
  /// From what changing the statement has done to the lead test.
  void learn(const Node& statement, std::span<const Kill> kills);

 private:
  struct Entry {
    const Node* statement;
    double suspicion;  ///< The logarithm of its chance by coverage, against the best statement's.
    std::size_t next_step = 0;
    int tried = 0;
    double response = 0;  ///< The most that a change of it has added to that.

    [[nodiscard]] double log_chance() const;
  };

  void credit_readers(const TestRecord& lead);

  std::vector<Entry> entries_;
  std::map<const Node*, std::size_t> index_of_;
  double total_chance_ = 0;
};

}  // namespace mbfl
