// A compiler or a transformer that refuses one mutant refuses its whole file. This finds that mutant.
#pragma once

#include "instrument/schemata.hpp"
#include "testbench/project/baseline.hpp"

namespace mbfl::suite {

using Mutants = std::vector<const Mutant*>;

class RefusalFinder {
 public:
  /// `accepts` runs the tests with those mutants in place and none on. The baseline must outlive it.
  RefusalFinder(const Baseline& baseline, std::string node, std::function<bool(const Mutants&)> accepts)
      : baseline_(baseline), node_(std::move(node)), accepts_(std::move(accepts)) {}

  /// Those of `mutants` that Node.js finds a syntax error in. It can tell only for JavaScript.
  Mutants invalid_among(const Mutants& mutants);

  /// Some that are refused, given that `mutants` together were, with that log. Empty if the tests do not run without
  /// any either.
  Mutants refused_among(const Mutants& mutants, const Log& log);

 private:
  [[nodiscard]] const Mutant* named_in(const Log& log, const Mutants& mutants) const;
  [[nodiscard]] const Mutant* bisect(Mutants mutants) const;
  [[nodiscard]] bool refuses_any_choice_at(const Mutant& mutant) const;
  Mutants with_siblings(const Mutant& culprit, Mutants mutants);

  const Baseline& baseline_;
  std::string node_;
  std::function<bool(const Mutants&)> accepts_;
  bool is_baseline_sound_ = false;
  std::set<const Node*> named_hosts_;
  std::map<std::pair<const Node*, std::string_view>, int> refusals_;  ///< By statement and operator.
};

}  // namespace mbfl::suite
