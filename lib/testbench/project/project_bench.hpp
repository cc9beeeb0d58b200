#pragma once

#include "testbench/project/validation.hpp"

namespace mbfl::suite {

/// Tries mutants on a project's own tests, each by its cheapest route. Work is in runs of a light test.
class ProjectBench final : public TestBench {
 public:
  /// `evidence` has the spectrum of the replayer's tests, and gets the rows.
  ProjectBench(Replayer& replayer, Monitor& monitor, Evidence& evidence)
      : replayer_(replayer), monitor_(monitor), evidence_(evidence), table_(replayer, monitor, evidence) {}

  [[nodiscard]] const Ingredients& ingredients() const override { return replayer_.ingredients(); }
  [[nodiscard]] std::vector<Cause> causes() const override;
  [[nodiscard]] Evidence evidence_of(const Cause& cause) const override;
  [[nodiscard]] Reach reach_of(const Node& statement, const Cause& cause) const override {
    return evidence_.tests[cause.front()].reaches(statement) ? Reach::all : Reach::none;
  }
  [[nodiscard]] int times_run(const Node& statement, std::size_t failing_test) const override {
    return replayer_.times_run(statement, failing_test);
  }
  [[nodiscard]] std::vector<Mutant> repairs_of(const TestList& tests) const override;
  [[nodiscard]] const Regression* regression_of(const Cause& cause) const override;

  ScreenTerms open_screen(const Cause& cause, std::span<const Node* const> statements) override;
  std::vector<TaskOutcome> screen(std::span<const Task> tasks, const MutantSource& mutants_of, Work budget) override;
  void validate(const Odds& odds) override;

  void weigh_repairs() override;
  void gather_without_repair() override;

  [[nodiscard]] std::vector<Mutant> first_halves() const override;
  void with_edit(const Mutant& half, const std::function<void(TestBench&)>& work) override;
  void add_pairs(const Mutant& half, std::vector<PairOfEdits> pairs) override;

 private:
  /// A mutant that needs a more expensive route than the screen's.
  struct Deferred {
    KillRow row;    ///< Without kills.
    double chance;  ///< Roughly, that it is the right edit. Until `validate`, if its statement is at fault.
  };

  TaskOutcome sort_out(const Task& task, Screening screening);
  void note(KillRow screened, Kill kill);
  void screen_compiled(const Odds& odds);
  void try_cold_mutants();

  Replayer& replayer_;
  Monitor& monitor_;
  Evidence& evidence_;
  OutcomeTable table_;
  bool is_for_a_second_edit_ = false;
  TestList leads_;
  Route route_ = Route::cold;  ///< That of the last lead.
  Screened screened_;
  std::vector<Deferred> compiled_;
  std::vector<Deferred> new_cold_;
  std::vector<Deferred> cold_;
  std::vector<Mutant> halves_;  ///< Of a repair for the first lead.
};

}  // namespace mbfl::suite
