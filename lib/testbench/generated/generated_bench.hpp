#pragma once

#include "testbench/generated/repair_validator.hpp"
#include "testbench/test_bench.hpp"

namespace mbfl {

/// Runs mutants on tests that it makes and an oracle judges. All failing tests count as one cause, and work is in
/// steps.
class GeneratedBench final : public TestBench {
 public:
  /// The tests must have been gathered.
  explicit GeneratedBench(GeneratedTests& generated) : generated_(generated), validator_(generated) {}

  [[nodiscard]] const Ingredients& ingredients() const override { return generated_.ingredients.value(); }
  [[nodiscard]] std::vector<Cause> causes() const override;
  [[nodiscard]] Evidence evidence_of(const Cause& /*cause*/) const override { return generated_.evidence; }
  [[nodiscard]] Reach reach_of(const Node& statement, const Cause& cause) const override;
  [[nodiscard]] int times_run(const Node& statement, std::size_t failing_test) const override {
    return generated_.evidence.tests[failing_test].hits[statement.statement_index];
  }
  [[nodiscard]] std::vector<Mutant> repairs_of(const TestList& /*tests*/) const override {
    return generated_.repairs();
  }
  [[nodiscard]] const Regression* regression_of(const Cause& /*cause*/) const override {
    return generated_.evidence.regression();
  }

  ScreenTerms open_screen(const Cause& cause, std::span<const Node* const> statements) override;
  std::vector<TaskOutcome> screen(std::span<const Task> tasks, const MutantSource& mutants_of, Work budget) override;
  void validate(const Odds& odds) override;

  void weigh_repairs() override;
  void gather_without_repair() override;

  [[nodiscard]] std::vector<Mutant> first_halves() const override;
  void with_edit(const Mutant& half, const std::function<void(TestBench&)>& work) override;
  void add_pairs(const Mutant& half, std::vector<PairOfEdits> pairs) override;

 private:
  void sort_out(std::vector<Candidate> candidates, TaskOutcome& outcome);
  void note_partial(Candidate candidate);
  void record_fixes();
  void confirm_best_repairs();

  GeneratedTests& generated_;
  RepairValidator validator_;
  std::vector<Mutant> unchecked_;  ///< They pass the whole suite.
  std::vector<Candidate> partials_;
};

}  // namespace mbfl
