// What a project's tests do before anything is mutated.
#pragma once

#include "base/observations.hpp"
#include "evidence/evidence.hpp"
#include "history/delta.hpp"
#include "testbench/project/first_run.hpp"
#include "testbench/project/refused_hosts.hpp"

namespace mbfl::suite {

struct SuiteTest {
  TestRun run;                ///< It has counts only if it fails.
  TestRecord record;          ///< Its hits include what ran before it, outside any test.
  std::vector<bool> outside;  ///< By statement: it ran before the test.
  /// By statement: it runs in a replay. Empty if replaying the test gives another result, or is not possible.
  std::vector<bool> replayed{};
  bool replays_fail_alike = false;  ///< With the signature of its ordinary run.
  bool needs_others = false;        ///< It was seen to end otherwise when it runs alone.
  bool is_flaky = false;            ///< That showed only once mutants were tried on it.

  [[nodiscard]] bool can_replay() const { return !replayed.empty(); }
  /// Injected code does not reach other processes.
  [[nodiscard]] bool can_inject() const { return can_replay() && !run.has_children; }
  /// Of a replay, in those of a light test. Infinite if there can be none.
  [[nodiscard]] double work_of_run() const;
};

/// Whether replaying `test` shows what the mutant does to it. If not, the mutant needs a process of its own.
bool can_replay(const Mutant& mutant, const SuiteTest& test);

struct Baseline {
  [[nodiscard]] bool has_runner() const { return launch.runner != no_runner; }
  /// Whether running all the tests costs little more than starting the runner.
  [[nodiscard]] bool is_small() const;
  /// If so, only steps would end a run of the tests.
  [[nodiscard]] bool has_runaway() const {
    return std::ranges::any_of(tests, [](const SuiteTest& test) { return test.run.ran_away; });
  }
  /// In seconds, how long a run of the tests may log nothing.
  [[nodiscard]] double patience() const { return 5 + 3 * seconds; }
  /// A plan that runs every test, within the step limit.
  [[nodiscard]] Plan plan() const;
  [[nodiscard]] LoadedCode loaded_code() const;
  /// Runs the tests on `version`, which has the statements of `code`, with its coverage and what the plan observes.
  [[nodiscard]] Log run_covered(const Codebase& version, const Plan& plan, Workspace& workspace) const;
  void add_observations(const Log& log);
  /// Evidence without any mutant.
  [[nodiscard]] Evidence spectrum(const Technique& technique) const;
  /// The tests in a log. Without a runner, each script is one, or else the whole command.
  [[nodiscard]] std::vector<TestRun> runs_in(const Log& log) const;

  Launch launch{};
  std::unique_ptr<Codebase> code{};  ///< The source files that the tests load.
  std::vector<SuiteTest> tests{};    ///< The failing ones first.
  Steps limit = max_steps;           ///< For a test in a process of its own.
  double seconds = 0;                ///< What running them all takes.
  Observations observations{};
  std::uint64_t fingerprint = 0;  ///< Of the test files.
  std::string watch{};            ///< As `EngineChoice::watch`, for all runs from here on.
  std::vector<std::string> flaky_tests{};
  std::vector<UnrankedFile> unranked{};
  bool counts_scripts = false;
  TestIds test_ids{};
  std::vector<std::string> typescript{};  ///< As `Inventory::typescript`.
  std::vector<Regression> regressions{};
  std::vector<history::Undo> undos{};  ///< By regression.
  std::vector<Mutant> undo_mutants{};
  /// It is learned on the way, by any thread.
  std::unique_ptr<RefusedHosts> refused_hosts = std::make_unique<RefusedHosts>();
};

/// Runs the tests with coverage. Throws `Error` if they cannot be run, or if `SuiteJob::needs_failure` and none
/// fails.
Baseline record_baseline(SuiteJob& job);

}  // namespace mbfl::suite
