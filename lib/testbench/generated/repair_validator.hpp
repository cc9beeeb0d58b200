#pragma once

#include "testbench/generated/generated_tests.hpp"
#include "testbench/generated/matrix/screen.hpp"

namespace mbfl {

/// Holds the mutants that pass every test, and tries to prove each of them wrong.
class RepairValidator {
 public:
  explicit RepairValidator(GeneratedTests& generated) : generated_(generated) {}

  /// Tries newcomers on all tests so far, then everyone on new inputs aimed at their statements. Each input that
  /// refutes one joins the suite. Returns those that were refuted, or not worth checking.
  std::vector<Mutant> admit(std::vector<Mutant> waiting);

  /// The survivors whose check has been seen through.
  [[nodiscard]] std::vector<Mutant> repairs() const;
  /// The tests that they have all passed.
  [[nodiscard]] TestCounts passed() const { return passed_; }

 private:
  void check(std::vector<Mutant> group);
  void challenge();
  [[nodiscard]] Steps spent() const;
  void eliminate(std::vector<Mutant>& mutants, const Tests& tests);
  [[nodiscard]] std::size_t inputs_wanted() const;
  [[nodiscard]] Tests affordable(Tests tests) const;

  GeneratedTests& generated_;
  std::vector<Mutant> repairs_;
  std::vector<Mutant> settled_;  ///< What `repairs_` held when the last check ended.
  std::vector<Mutant> refuted_;
  Tests counterexamples_;
  TestCounts passed_;
};

}  // namespace mbfl
