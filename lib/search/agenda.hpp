// Which mutants to try next, best first over all statements and tiers.
#pragma once

#include <map>

#include "testbench/test_bench.hpp"

namespace mbfl {

class Agenda {
 public:
  /// `evidence` is that of one cause, with its lead first. `reaches` are by statement.
  Agenda(const Codebase& code, const Evidence& evidence, std::span<const Reach> reaches);

  /// The likeliest to be at fault first.
  [[nodiscard]] std::vector<const Node*> statements() const;
  /// By statement, from 0 to 1: that it is the one at fault.
  [[nodiscard]] std::vector<double> chances() const;

  /// Puts all tasks on the agenda. What has been learned stays.
  void restart(bool with_forced_values, Tier widest);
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
  std::size_t statement_count_;
  Tier widest_ = Tier::remote;
};

}  // namespace mbfl
