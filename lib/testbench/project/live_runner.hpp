#pragma once

#include "evidence/effort.hpp"
#include "instrument/injection.hpp"
#include "testbench/project/baseline.hpp"
#include "testbench/project/replayer.hpp"

namespace mbfl::suite {

/// What some injections did to one test.
struct Injected {
  std::vector<Kill> kills;
  std::vector<bool> is_refused;      ///< The mutant must be compiled in.
  std::set<std::size_t> halfway{};   ///< As in `Screening`.
  std::set<std::size_t> damaging{};  ///< After each of these, the test went otherwise without any mutant.
  Work work = 0;
};

/// A test runner on hooked sources, which waits at each of some tests for mutants. If a mutant ends it or leaves
/// lasting damage, it starts again. It gives up at `time_share` of the time limit.
class LiveRunner {
 public:
  /// All of these must outlive it, and nothing else may use the workspace meanwhile.
  LiveRunner(const Baseline& baseline, Workspace& workspace, const Hooks& hooks, const TestList& tests,
             const Deadline& deadline);

  /// Goes on to the next test that can be replayed, in the runner's order.
  std::optional<std::size_t> next_test(double time_share);
  /// On the test that it has come to. The first are tried first, and those that are null not at all.
  Injected run(std::vector<const Injection*> injections, int max_runs, double time_share);

  Effort effort;
  TestList unreplayable;  ///< They failed a control, or the runner never came to them.
  TestList flaky;

 private:
  /// What the runner runs. It widens if some tests need what others leave.
  enum class Scope { tests, files, suite };

  void start();
  bool arrive(double time_share);
  void pass_over(const Replay& replay);
  bool find_remedy();
  bool return_to_test(double time_share);
  /// Returns the runs that they count for.
  int record(std::span<const Outcome> outcomes, std::vector<const Injection*>& open, Injected& injected);
  [[nodiscard]] std::size_t count_sound(const Replay& replay) const;

  const Baseline& baseline_;
  Workspace& workspace_;
  const Hooks& hooks_;
  const Deadline& deadline_;
  std::map<std::string, std::size_t> ahead_;
  std::optional<std::size_t> current_;
  std::unique_ptr<TestProcess> process_;
  std::size_t replays_read_ = 0;
  bool has_run_mutants_ = false;  ///< In this process.
  bool has_met_damage_ = false;   ///< On a passing test. From then on, a control follows every run.
  int restarts_ = 0;
  Scope scope_ = Scope::tests;
};

}  // namespace mbfl::suite
