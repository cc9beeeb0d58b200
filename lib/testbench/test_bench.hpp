// What the search needs of whatever runs the tests.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

#include "evidence/evidence.hpp"
#include "mutate/ingredients.hpp"

namespace mbfl {

/// Indices into `Evidence::tests`.
using TestList = std::vector<std::size_t>;

/// Each bench has its own unit. It is counted, not timed, so a search that it ends repeats exactly.
using Work = double;

/// Failing tests that may share a cause. The first is their lead, the best one to screen with.
using Cause = TestList;

/// How many of a cause's tests an edit of some statement could fix.
enum class Reach : std::uint8_t { none, some, all };

/// The mutants of one statement and one tier.
struct Task {
  const Node* statement = nullptr;
  std::optional<Tier> tier;  ///< None for forced values, which come before any edit.

  bool operator<(const Task& other) const {
    return std::pair(statement, tier) < std::pair(other.statement, other.tier);
  }
};

/// It is called from any thread.
using MutantSource = std::function<std::vector<Mutant>(const Task&)>;

struct TaskOutcome {
  std::vector<Kill> kills{};  ///< What its mutants do to the lead.
  Work work = 0;
  double cheapest_candidate = HUGE_VAL;  ///< The cost of the likeliest that is now waiting for validation.
};

/// When candidates are validated. Until then they rule out no other mutant, unless they are assumed to be repairs.
enum class Validating : std::uint8_t {
  at_once,               ///< If one would be the best repair.
  last_with_assumption,  ///< What was left out for a candidate that is then refuted gets another pass.
  last,
};

/// How a bench wants to be driven, which follows from what its runs cost and what they prove.
struct ScreenTerms {
  Work budget = 0;
  double time_share = 1;
  /// What a round shows changes the order of the next. The size is fixed, so the order does not depend on the jobs.
  std::size_t tasks_in_a_round = 1;
  bool forces_values = false;
  Tier widest = Tier::remote;
  /// A repair that costs this much more than the best is no rival to it.
  double rival_margin = 0;
  bool wants_all_classic_mutants = false;  ///< Also those that are no rivals.
  Validating validating = Validating::last;
};

/// What the search has come to believe, by statement.
struct Odds {
  std::vector<double> chances;    ///< From 0 to 1, that it is the one at fault.
  std::vector<double> handicaps;  ///< What adds to the cost of a repair there.
  double bound = HUGE_VAL;        ///< The most that a rival of the best repair can cost.

  [[nodiscard]] double cost_of(const Mutant& mutant) const {
    return mutant.cost + handicaps[mutant.statement->statement_index];
  }
};

/// A repair of two edits. Its mutant blames the statement of the first.
struct PairOfEdits {
  CandidateFix fix;
  const Node* second = nullptr;

  /// What it costs more at that statement, so that the line of the first edit comes first.
  static constexpr double cost_of_coming_second = 0.1;
};

/// It writes what it finds to one `Evidence`. A call that runs tests may throw `Interrupted`, and leaves all that is
/// decided by then.
class TestBench {
 public:
  TestBench() = default;
  TestBench(const TestBench&) = delete;
  TestBench& operator=(const TestBench&) = delete;
  virtual ~TestBench() = default;

  [[nodiscard]] virtual const Ingredients& ingredients() const = 0;
  /// As far as it is known by now, the largest first.
  [[nodiscard]] virtual std::vector<Cause> causes() const = 0;
  /// As if no other test failed.
  [[nodiscard]] virtual Evidence evidence_of(const Cause& cause) const = 0;
  [[nodiscard]] virtual Reach reach_of(const Node& statement, const Cause& cause) const = 0;
  [[nodiscard]] virtual int times_run(const Node& statement, std::size_t failing_test) const = 0;
  /// The edits that fix all of those tests, and that validation has not refuted.
  [[nodiscard]] virtual std::vector<Mutant> repairs_of(const TestList& tests) const = 0;
  /// What history says of the cause. Null if nothing.
  [[nodiscard]] virtual const Regression* regression_of(const Cause& cause) const = 0;
  [[nodiscard]] bool has_dispensable_change(const Cause& cause) const {
    return regression_of(cause) != nullptr && regression_of(cause)->is_dispensable();
  }
  [[nodiscard]] bool is_all_repaired() const {
    return std::ranges::all_of(
        causes(), [&](const Cause& cause) { return has_dispensable_change(cause) || !repairs_of(cause).empty(); });
  }

  /// Gets ready to screen mutants of those statements, the likeliest first.
  virtual ScreenTerms open_screen(const Cause& cause, std::span<const Node* const> statements) = 0;
  /// It may leave tasks undone once it has done `budget`.
  virtual std::vector<TaskOutcome> screen(std::span<const Task> tasks, const MutantSource& mutants_of, Work budget) = 0;
  /// Tries to refute the candidates that screening has found.
  virtual void validate(const Odds& odds) = 0;

  /// Tells rival repairs apart, and makes sure of the leading ones.
  virtual void weigh_repairs() = 0;
  /// Gathers what else there is to know, for causes that have no repair.
  virtual void gather_without_repair() = 0;

  /// Edits that break nothing and may be half of a repair, the likeliest first.
  [[nodiscard]] virtual std::vector<Mutant> first_halves() const = 0;
  /// Calls `work` with a bench for the program after that edit, if it still fails and has the same statements.
  virtual void with_edit(const Mutant& half, const std::function<void(TestBench&)>& work) = 0;
  virtual void add_pairs(const Mutant& half, std::vector<PairOfEdits> pairs) = 0;
};

}  // namespace mbfl
