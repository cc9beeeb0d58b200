#pragma once

#include <mutex>

#include "testbench/project/live_runner.hpp"

namespace mbfl::suite {

/// Runs mutants in the project's own test runner.
class ProjectReplayer final : public Replayer {
 public:
  /// It notes in the baseline which tests turn out to be flaky, or not to be replayable.
  ProjectReplayer(SuiteJob& job, Baseline& baseline);

  [[nodiscard]] const Ingredients& ingredients() const override { return ingredients_; }
  [[nodiscard]] bool is_small_suite() const override { return baseline_.is_small(); }
  [[nodiscard]] Work work_of_run(std::size_t test) const override { return baseline_.tests[test].work_of_run(); }
  [[nodiscard]] int times_run(const Node& statement, std::size_t failing_test) const override;

  Route open_screen(std::size_t test, std::span<const Node* const> statements) override;
  std::vector<Screening> screen(std::size_t count, const std::function<std::vector<Mutant>(std::size_t)>& mutants_of,
                                int max_runs, double time_share) override;
  void replay(const std::vector<KillRow*>& rows, Route route, const Wanted& wanted, double time_share) override;
  void run_cold(const std::vector<KillRow*>& rows, const TestList& tests) override;
  void confirm(const std::vector<KillRow*>& rows) override;
  /// Under TypeScript, only a plain run shows that an edit passes the type check.
  [[nodiscard]] bool cold_runs_confirm() const override { return baseline_.typescript.empty(); }

  void compare_with_good_version(const std::vector<KillRow*>& rows, std::size_t lead) override;
  bool deadens_code(const Mutant& edit) override;
  void with_edit(const Mutant& edit, std::size_t lead, const std::function<void(Replayer&, Evidence&)>& work) override;

 private:
  /// The one that waits at the lead test, or null if it did not get there.
  LiveRunner* runner_in(Workspace& workspace, double time_share);
  [[nodiscard]] Screening sorted_by_route(std::vector<Mutant> mutants) const;
  void inject(Screening& screening, Workspace& workspace, int max_runs, double time_share);
  void compile(std::vector<Screening>& screenings, int max_runs, double time_share);
  void finish_damaging(const std::vector<KillRow*>& rows, const Wanted& wanted);

  SuiteJob& job_;
  Baseline& baseline_;
  Ingredients ingredients_;
  std::size_t lead_ = 0;
  Route route_ = Route::cold;
  std::unique_ptr<Hooks> hooks_;  ///< Null if the lead cannot take injections.
  std::mutex mutex_;
  /// Nothing else can run in a workspace until its runner has gone.
  std::map<const Workspace*, std::unique_ptr<LiveRunner>> runners_;
};

}  // namespace mbfl::suite
