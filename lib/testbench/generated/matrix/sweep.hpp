#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "testbench/generated/execute/runner.hpp"
#include "testbench/generated/matrix/compiled_batch.hpp"

namespace mbfl {

inline constexpr Steps unlimited_work = INT64_MAX;

struct Budget {
  Steps work = unlimited_work;
  /// Nothing starts once this share of the time limit is spent, so that later phases get their turn.
  double time_share = 1;
};

/// Runs `task(index, session, effort)` for each index in turn, on all workers, until `budget` is spent, and hands
/// the results to `accept(index, result)` in order. Which results count depends only on their work, so not on timing.
/// At the deadline it hands over what is finished and throws `Interrupted`.
template <typename Task, typename Accept>
void sweep(Runner& runner, std::size_t count, Budget budget, Effort& total, const Task& task, const Accept& accept) {
  using Outcome = decltype(task(0, runner.session(0), total));
  std::vector<std::optional<Outcome>> results(count);
  std::vector<Effort> efforts(count);
  std::vector<std::atomic<Steps>> work(count);
  const auto hand_over = [&] {
    Steps spent = 0;
    for (std::size_t i = 0; i < count && spent < budget.work; ++i) {
      spent += efforts[i].work;
      total += efforts[i];
      if (results[i]) accept(i, std::move(*results[i]));
    }
  };
  try {
    runner.workers().for_each(count, [&](std::size_t index, std::size_t worker) {
      runner.deadline().check();
      Steps spent_before = 0;
      for (std::size_t i = 0; i < index; ++i) spent_before += work[i];
      if (spent_before >= budget.work || (budget.time_share < 1 && runner.deadline().cuts_short(budget.time_share)))
        return;
      results[index] = task(index, runner.session(worker), efforts[index]);
      work[index] = efforts[index].work;
    });
  } catch (const Interrupted&) {
    hand_over();
    throw;
  }
  hand_over();
}

}  // namespace mbfl
