// What a `ProjectBench` needs of whatever runs a project's tests.
#pragma once

#include <set>

#include "testbench/test_bench.hpp"

namespace mbfl::suite {

/// The ways to get a mutant into a test, the cheapest first.
enum class Route : std::uint8_t {
  injected,  ///< Into a process that is running.
  compiled,  ///< With many others, into a new process.
  cold,      ///< Alone, into a new process.
};

/// Mutants of one statement, and what they do to one failing test.
struct Screening {
  std::vector<Mutant> mutants;  ///< The likeliest first.
  std::vector<Kill> kills{};
  std::vector<Route> routes{};      ///< What each takes. The screen leaves those untried that take more than its own.
  std::set<std::size_t> halfway{};  ///< Those that bring the test much nearer to passing.
  Work work = 0;
};

/// Whether a row's outcome on a test is still of interest. It reads that row alone, from any thread.
using Wanted = std::function<bool(const KillRow& row, std::size_t test)>;

/// Any call that runs tests may throw `Interrupted`. Rows keep what is decided by then.
class Replayer {
 public:
  Replayer() = default;
  Replayer(const Replayer&) = delete;
  Replayer& operator=(const Replayer&) = delete;
  virtual ~Replayer() = default;

  [[nodiscard]] virtual const Ingredients& ingredients() const = 0;
  /// Whether running all tests once more costs less than screening what a repair would rule out.
  [[nodiscard]] virtual bool is_small_suite() const = 0;
  /// The less, the better the failing test is to screen with. Infinite if it takes a cold run.
  [[nodiscard]] virtual Work work_of_run(std::size_t test) const = 0;
  [[nodiscard]] virtual int times_run(const Node& statement, std::size_t failing_test) const = 0;

  /// Gets ready to screen mutants of those statements on a failing test, and returns the route that it will take.
  virtual Route open_screen(std::size_t test, std::span<const Node* const> statements) = 0;
  /// Screens `mutants_of(i)` for each `i` below `count`, with about `max_runs` each. It calls that from any thread.
  virtual std::vector<Screening> screen(std::size_t count,
                                        const std::function<std::vector<Mutant>(std::size_t)>& mutants_of, int max_runs,
                                        double time_share) = 0;
  /// Decides the untried outcomes that are wanted, by `route` or a more expensive one, but for those that take a cold
  /// run. A mutant that does not compile gets an empty row, and so may one that leaves state behind.
  virtual void replay(const std::vector<KillRow*>& rows, Route route, const Wanted& wanted, double time_share) = 0;
  /// Decides `tests` anew. A mutant that does not parse is left untried on all.
  virtual void run_cold(const std::vector<KillRow*>& rows, const TestList& tests) = 0;
  /// Decides every test that can reach each mutant, running it the way the user would.
  virtual void confirm(const std::vector<KillRow*>& rows) = 0;
  /// Whether `run_cold` on all tests shows as much as `confirm`.
  [[nodiscard]] virtual bool cold_runs_confirm() const = 0;

  /// Sets the `agreement` of those rows for which it can be told. The failing test must have a guilty change.
  virtual void compare_with_good_version(const std::vector<KillRow*>& rows, std::size_t lead) = 0;
  /// Whether the edit keeps tests from code that they used to reach.
  virtual bool deadens_code(const Mutant& edit) = 0;
  /// Calls `work` for the code after that edit, with the spectrum of `lead` and the passing tests, if `lead` still
  /// fails.
  virtual void with_edit(const Mutant& edit, std::size_t lead,
                         const std::function<void(Replayer&, Evidence&)>& work) = 0;
};

}  // namespace mbfl::suite
