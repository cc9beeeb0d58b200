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

}  // namespace

Screening screen(Session& session, const std::vector<Mutant>& mutants, const ChosenTests& suite, Effort& effort) {
  Screening screened;
  if (mutants.empty()) return screened;
  const Tests order = screening_order(*mutants.front().statement, suite);
  std::vector<int> streaks(mutants.size());
  effort.mutants += std::ssize(mutants);
  for (const Batch& batch : make_batches(mutants, &session)) {
    CompiledBatch compiled(session, batch, effort);
    std::vector<int> alive = compiled.variants();
    effort.invalid += std::ssize(batch.mutants) - std::ssize(alive);
    for (std::size_t i = 0; i < order.size() && !alive.empty(); ++i) {
      const Test& test = *order[i];
      compiled.decide(test, test.limit, std::exchange(alive, {}), [&](std::span<const int> variants, const Run& run) {
        if (i == 0) screened.kills.insert(screened.kills.end(), variants.size(), kill_of(run, test));
        if (test.accepts(run)) alive.insert(alive.end(), variants.begin(), variants.end());
      });
      for (const int variant : alive) ++streaks[batch.mutants[variant] - mutants.data()];
    }
  }
  for (std::size_t i = 0; i < mutants.size(); ++i) {
    if (streaks[i] > 0) screened.candidates.push_back({mutants[i], streaks[i], streaks[i] == std::ssize(order)});
  }
  return screened;
}

std::vector<std::shared_ptr<const Test>> find_counterexamples(Session& session, const Batch& batch, TestSpan tests,
                                                              Effort& effort) {
  std::vector<std::shared_ptr<const Test>> counterexamples(batch.mutants.size());
  CompiledBatch compiled(session, batch, effort);
  std::vector<int> alive = compiled.variants();
  for (const auto& test : tests) {
    const Steps limit = std::min(20'000 + 3 * test->limit, full_step_limit);
    compiled.decide(*test, limit, std::exchange(alive, {}), [&](std::span<const int> variants, const Run& run) {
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
