#include "search/checking.hpp"

#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "matrix/sweep.hpp"

namespace mbfl {
namespace {

constexpr std::size_t inputs_per_round = 256;
constexpr Steps work_per_input = 2500;
constexpr std::size_t tests_per_task = 64;

/// The cheapest `count` of each statement, in their order.
void trim(std::vector<Mutant>& mutants, int count) {
  std::ranges::stable_sort(mutants, {}, &Mutant::cost);
  std::map<const Node*, int> seen;
  std::erase_if(mutants, [&](const Mutant& mutant) { return ++seen[mutant.statement] > count; });
}

void count(const Tests& tests, Split& split) {
  for (const auto& test : tests) ++(test->fails() ? split.failing : split.passing);
}

}  // namespace

void Checker::eliminate(std::vector<Mutant>& mutants, const Tests& tests) {
  const std::vector<Batch> batches = make_batches(mutants, inquiry_.purity);
  const std::size_t shares = (tests.size() + tests_per_task - 1) / tests_per_task;
  Tests refuting(mutants.size());
  const auto try_share = [&](std::size_t task, Session& session, Effort& effort) {
    const std::size_t first = task % shares * tests_per_task;
    return find_counterexamples(session, batches[task / shares],
                                std::span(tests).subspan(first, std::min(tests_per_task, tests.size() - first)),
                                effort);
  };
  sweep(inquiry_.runner, batches.size() * shares, unlimited_work, inquiry_.setting.effort, try_share,
        [&](std::size_t task, const Tests& found) {
          for (std::size_t variant = 0; variant < found.size(); ++variant) {
            auto& known = refuting[batches[task / shares].mutants[variant] - mutants.data()];
            if (found[variant] && (!known || found[variant]->weight() < known->weight())) known = found[variant];
          }
        });
  std::vector<Mutant> survivors;
  for (std::size_t i = 0; i < mutants.size(); ++i) {
    if (refuting[i] && refuting[i]->weight() < 20 * inquiry_.pool.reduced().weight()) inquiry_.keep(refuting[i]);
    (refuting[i] ? refuted_ : survivors).push_back(std::move(mutants[i]));
  }
  mutants = std::move(survivors);
}

/// Without the heaviest, which reduction met on its way down.
Tests Checker::affordable(Tests tests) const {
  Steps work = 0;
  std::ranges::stable_sort(tests, {}, [](const auto& test) { return test->weight(); });
  std::erase_if(tests, [&](const auto& test) { return (work += test->weight()) > work_per_input * std::ssize(tests); });
  std::ranges::stable_partition(tests, [](const auto& test) { return test->fails(); });
  return tests;
}

/// More for rivals, which only a counterexample can tell apart, and for a far-fetched edit or few failures.
std::size_t Checker::inputs_wanted() const {
  std::set<int> lines;
  double cheapest = HUGE_VAL;
  for (const Mutant& repair : repairs_) cheapest = std::min(cheapest, repair.cost);
  for (const Mutant& repair : repairs_) {
    if (repair.cost < cheapest + 1.5) lines.insert(repair.statement->line);
  }
  std::size_t wanted = cheapest < 2 ? 256 : cheapest < 4 ? 512 : 1024;
  if (lines.size() > 1) wanted *= 2;
  if (passed_.failing < 100) wanted *= 2;
  return inquiry_.setting.options.thorough ? 4 * wanted + 4096 : wanted;
}

std::vector<Mutant> Checker::admit(std::vector<Mutant> newcomers) {
  Pool& pool = inquiry_.pool;
  if (!inquiry_.setting.parts.checking) {
    std::ranges::move(newcomers, std::back_inserter(repairs_));
    passed_ = inquiry_.evidence.suite;
    return {};
  }
  trim(newcomers, 100);
  const Tests known = affordable(pool.tests());
  const auto first_wave = known.begin() + std::min<std::ptrdiff_t>(std::ssize(known), 2 * tests_per_task);
  eliminate(newcomers, {known.begin(), first_wave});
  eliminate(newcomers, {first_wave, known.end()});
  trim(newcomers, pool.reported().weight() > 100'000 ? 3 : 30);
  eliminate(newcomers, {pool.tests().front()});
  if (newcomers.empty()) return std::exchange(refuted_, {});

  std::ranges::move(newcomers, std::back_inserter(repairs_));
  passed_ = {};
  count(known, passed_);
  Steps work = 0;
  for (std::size_t tried = 0; !repairs_.empty() && tried < inputs_wanted(); tried += inputs_per_round) {
    if (work > work_per_input * static_cast<Steps>(inputs_wanted())) break;
    std::vector<int> aim;
    for (const Mutant& repair : repairs_) aim.push_back(repair.statement->statement_index);
    const Tests fresh = pool.generate(*inquiry_.lexicon, inputs_per_round, work_per_input * inputs_per_round, aim);
    eliminate(repairs_, fresh);
    count(fresh, passed_);
    for (const auto& test : fresh) work += test->weight();
  }
  return std::exchange(refuted_, {});
}

}  // namespace mbfl
