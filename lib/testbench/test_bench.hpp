// What the search needs of whatever runs the tests.
#pragma once

#include <functional>
#include <span>

#include "evidence/evidence.hpp"
#include "mutate/ingredients.hpp"
#include "testbench/timeline.hpp"

namespace mbfl {

/// Indices into `Evidence::tests`.
using TestList = std::vector<std::size_t>;

/// In runs of a light test. It is counted, not timed, so a search that it ends repeats exactly.
using Work = double;

/// With no more tests than this, running them once more costs less than screening what a repair would rule out.
inline constexpr std::size_t max_tests_in_a_small_suite = 64;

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
  std::vector<Route> routes{};  ///< What each takes. The screen leaves those untried that take more than its own.
  Work work = 0;
};

/// Whether a row's outcome on a test is still of interest. It reads that row alone, from any thread.
using Wanted = std::function<bool(const KillRow& row, std::size_t test)>;

/// Any call that runs tests may throw `Interrupted`. Rows keep what is decided by then.
class TestBench {
 public:
  TestBench() = default;
  TestBench(const TestBench&) = delete;
  TestBench& operator=(const TestBench&) = delete;
  virtual ~TestBench() = default;

  [[nodiscard]] virtual const Ingredients& ingredients() const = 0;
  /// The less, the better the failing test is to screen with. Infinite if it takes a cold run.
  [[nodiscard]] virtual Work work_of_run(std::size_t test) const = 0;
  [[nodiscard]] virtual int times_run(std::size_t failing_test, const Node& statement) const = 0;

  /// Gets ready to screen mutants of those statements on a failing test, and returns the route that it will take.
  virtual Route open_screen(std::size_t test, std::span<const Node* const> statements) = 0;
  /// Screens `mutants_of(i)` for each `i` below `count`, with about `max_runs` each. It calls that from any thread.
  virtual std::vector<Screening> screen(std::size_t count,
                                        const std::function<std::vector<Mutant>(std::size_t)>& mutants_of, int max_runs,
                                        double time_share) = 0;
  /// Decides the untried outcomes that are wanted, by `route` or a more expensive one, but for those that take a cold
  /// run. A mutant that does not compile gets an empty row.
  virtual void replay(const std::vector<KillRow*>& rows, Route route, const Wanted& wanted, double time_share) = 0;
  /// Decides `tests` anew. A mutant that does not parse is left untried on all.
  virtual void run_cold(const std::vector<KillRow*>& rows, const TestList& tests) = 0;
  /// Decides every test that can reach each mutant, running it the way the user would.
  virtual void confirm(const std::vector<KillRow*>& rows) = 0;
  /// Whether `run_cold` on all tests shows as much as `confirm`.
  [[nodiscard]] virtual bool cold_runs_confirm() const = 0;

  /// For one who gives up work once that share of the time limit is spent.
  virtual bool is_out_of_time(double share) = 0;
  /// Tells the user of a step, and why it is taken.
  virtual void report_step(const Phase& phase, const std::string& reason) = 0;
  virtual void report_leaders(std::span<const Node* const> statements) = 0;
};

}  // namespace mbfl
