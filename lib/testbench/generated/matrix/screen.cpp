#include "testbench/generated/matrix/screen.hpp"

#include <algorithm>
#include <utility>

#include "testbench/generated/matrix/kill_matrix.hpp"

namespace mbfl {
namespace {

/// Failing tests that reach the statement, with passing ones between them, since either kind may reject soonest.
/// Failing tests that do not reach it come last: no mutant of it alone repairs those.
Tests screening_order(const Node& statement, const ChosenTests& suite) {
  const auto reaches = [&](const auto& test) { return test->reaches(statement.statement_index); };
  Tests failing = suite.failing;
  Tests passing = suite.passing;
  const auto reaching = std::stable_partition(failing.begin(), failing.end(), reaches) - failing.begin();
  std::stable_partition(passing.begin(), passing.end(), reaches);
  Tests order;
  std::size_t next_passing = 0;
  for (std::ptrdiff_t i = 0; i < reaching; ++i) {
    order.push_back(failing[i]);
    if (i > 0 && next_passing < passing.size()) order.push_back(passing[next_passing++]);
  }
  order.insert(order.end(), passing.begin() + static_cast<std::ptrdiff_t>(next_passing), passing.end());
  order.insert(order.end(), failing.begin() + reaching, failing.end());
  return order;
}

Steps generous_limit(const Test& test) { return std::min(20'000 + 3 * test.limit, full_step_limit); }

/// Which tests to foresee for variants that drop out one by one. What was foreseen is lost when one does, so it looks
/// the further ahead, the longer none has.
class Foresight {
 public:
  /// Call it before each test, with the rest from that one on. Usually there are none.
  TestSpan next(TestSpan rest, std::size_t alive) {
    if (std::exchange(alive_, alive) != alive) streak_ = foreseen_to_ = 0;
    const std::size_t streak = streak_++;
    if (streak < std::max(foreseen_to_, min_streak)) return {};
    foreseen_to_ = streak + std::min(2 * streak, rest.size());
    return rest.first(foreseen_to_ - streak);
  }

 private:
  static constexpr std::size_t min_streak = 2;

  std::size_t alive_ = 0;
  std::size_t streak_ = 0;
  std::size_t foreseen_to_ = 0;
};

}  // namespace

std::map<const Node*, Screening> screen(Session& session, const std::vector<Mutant>& mutants, const ChosenTests& suite,
                                        Effort& effort) {
  std::map<const Node*, Screening> screened;
  std::vector<int> streaks(mutants.size());
  effort.mutants += std::ssize(mutants);
  for (const Batch& batch : make_batches(mutants, &session)) {
    CompiledBatch compiled(session, batch, effort);
    effort.invalid += std::ssize(batch.mutants) - std::ssize(compiled.variants());
    std::map<int, std::vector<int>> by_statement;
    for (const int variant : compiled.variants())
      by_statement[batch.mutants[variant]->statement->statement_index].push_back(variant);
    for (auto& [index, own] : by_statement) {
      std::vector<int> alive = std::move(own);
      const Node& statement = *batch.mutants[alive.front()]->statement;
      std::vector<Kill>& kills = screened[&statement].kills;
      const Tests order = screening_order(statement, suite);
      Foresight foresight;
      for (std::size_t i = 0; i < order.size() && !alive.empty(); ++i) {
        const Test& test = *order[i];
        compiled.foresee(
            foresight.next(std::span(order).subspan(i), alive.size()), [](const Test& one) { return one.limit; },
            alive);
        compiled.decide(test, test.limit, std::exchange(alive, {}), [&](std::span<const int> variants, const Run& run) {
          if (i == 0) kills.insert(kills.end(), variants.size(), kill_of(run, test));
          if (test.accepts(run)) alive.insert(alive.end(), variants.begin(), variants.end());
        });
        for (const int variant : alive) ++streaks[batch.mutants[variant] - mutants.data()];
      }
    }
  }
  const auto suite_size = std::ssize(suite.failing) + std::ssize(suite.passing);
  for (std::size_t i = 0; i < mutants.size(); ++i) {
    if (streaks[i] > 0)
      screened[mutants[i].statement].candidates.push_back({mutants[i], streaks[i], streaks[i] == suite_size});
  }
  return screened;
}

std::vector<std::shared_ptr<const Test>> find_counterexamples(Session& session, const Batch& batch, TestSpan tests,
                                                              Effort& effort) {
  std::vector<std::shared_ptr<const Test>> counterexamples(batch.mutants.size());
  CompiledBatch compiled(session, batch, effort);
  std::vector<int> alive = compiled.variants();
  Foresight foresight;
  for (std::size_t i = 0; i < tests.size() && !alive.empty(); ++i) {
    const auto& test = tests[i];
    compiled.foresee(foresight.next(tests.subspan(i), alive.size()), generous_limit, alive);
    compiled.decide(*test, generous_limit(*test), std::exchange(alive, {}),
                    [&](std::span<const int> variants, const Run& run) {
                      for (const int variant : variants) {
                        if (test->accepts(run) || (test->is_unrelated && run.output == test->actual.output)) {
                          alive.push_back(variant);
                        } else {
                          counterexamples[variant] = test;
                        }
                      }
                    });
  }
  return counterexamples;
}

}  // namespace mbfl
