#pragma once

#include "matrix/screen.hpp"
#include "search/inquiry.hpp"

namespace mbfl {

/// Holds the mutants that pass every test, and tries to prove each of them wrong.
class Checker {
 public:
  explicit Checker(Inquiry& inquiry) : inquiry_(inquiry) {}

  /// Tries newcomers on all tests so far, then everyone on new inputs aimed at their statements. Each input that
  /// refutes one joins the suite. Returns those that were refuted.
  std::vector<Mutant> admit(std::vector<Mutant> newcomers);

  /// The survivors.
  [[nodiscard]] const std::vector<Mutant>& repairs() const { return repairs_; }
  /// The tests that they have all passed.
  [[nodiscard]] Split passed() const { return passed_; }

 private:
  void eliminate(std::vector<Mutant>& mutants, const Tests& tests);
  [[nodiscard]] std::size_t inputs_wanted() const;
  [[nodiscard]] Tests affordable(Tests tests) const;

  Inquiry& inquiry_;
  std::vector<Mutant> repairs_;
  std::vector<Mutant> refuted_;
  Split passed_;
};

}  // namespace mbfl
