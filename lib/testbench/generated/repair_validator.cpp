#include "testbench/generated/repair_validator.hpp"

#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "rank/workarounds.hpp"
#include "testbench/generated/matrix/sweep.hpp"
#include "testbench/generated/naturalness.hpp"
#include "testbench/generated/time_shares.hpp"

namespace mbfl {
namespace {

/// Small rounds let checking stop soon after the last repair has fallen.
constexpr std::size_t inputs_per_round = 256;
/// Bounds on work give a slow program fewer tests, and not a longer search.
constexpr Steps work_per_input = 2500;
constexpr Steps max_work_at_once = 10'000'000;
/// Enough to pay for compiling a batch, and few enough to keep all workers busy.
constexpr std::size_t tests_per_task = 64;
/// How much more expensive than the best repair one may be and still come first, once naturalness is weighed.
constexpr double rival_range = 3;
/// A repair this close in cost to the best is a rival worth more inputs.
constexpr double close_rival_range = 1.5;
/// An edit that only silences the alarm, or swaps an export, passes the tests without touching the cause.
constexpr double workaround_cost = 4;
/// A counterexample that is this many times heavier than the reduced input would slow the suite.
constexpr Steps max_counterexample_growth = 20;

/// The more far-fetched the best repair, the likelier it fits by chance, and the more inputs it must pass.
constexpr std::size_t inputs_for_cost(double cost) { return cost < 2 ? 256 : cost < 4 ? 768 : cost < 6 ? 1536 : 4096; }
/// Only a counterexample can tell rivals apart.
constexpr std::size_t inputs_for_rivals = 1536;
/// With fewer failing tests passed, a repair may fit only those.
constexpr int min_convincing_failures = 100;
/// A thorough search trades time for rarer counterexamples.
constexpr std::size_t thorough_factor = 4;
constexpr std::size_t thorough_inputs = 4096;

/// Takes from `waiting` the cheapest few of each statement, up to `max_cost`.
std::vector<Mutant> take_group(std::vector<Mutant>& waiting, double max_cost) {
  // A statement needs only one repair, and all in a group are checked to the end.
  constexpr int max_for_a_statement = 4;
  constexpr std::size_t max_in_all = 20;
  std::map<const Node*, int> taken;
  std::vector<Mutant> group;
  std::erase_if(waiting, [&](const Mutant& mutant) {
    // Whether deleting a statement would do says much about its other repairs.
    const bool wanted = mutant.is_deletion() || (mutant.cost <= max_cost && group.size() < max_in_all &&
                                                 ++taken[mutant.statement] <= max_for_a_statement);
    if (wanted) group.push_back(mutant);
    return wanted;
  });
  return group;
}

void count(const Tests& tests, TestCounts& split) {
  for (const auto& test : tests) (test->fails() ? split.failing : split.passing) += test->is_unrelated ? 0 : 1;
}

}  // namespace

void RepairValidator::eliminate(std::vector<Mutant>& mutants, const Tests& tests) {
  const std::vector<Batch> batches = make_batches(mutants, &generated_.runner.session(0));
  const std::size_t shares = (tests.size() + tests_per_task - 1) / tests_per_task;
  Tests refuting(mutants.size());
  const auto try_share = [&](std::size_t task, Session& session, Effort& effort) {
    const std::size_t first = task % shares * tests_per_task;
    return find_counterexamples(session, batches[task / shares],
                                std::span(tests).subspan(first, std::min(tests_per_task, tests.size() - first)),
                                effort);
  };
  sweep(generated_.runner, batches.size() * shares, {}, generated_.job.effort, try_share,
        [&](std::size_t task, const Tests& found) {
          for (std::size_t variant = 0; variant < found.size(); ++variant) {
            auto& known = refuting[batches[task / shares].mutants[variant] - mutants.data()];
            if (found[variant] && (!known || found[variant]->weight() < known->weight())) known = found[variant];
          }
        });
  std::vector<Mutant> survivors;
  for (std::size_t i = 0; i < mutants.size(); ++i) {
    if (refuting[i] && refuting[i]->weight() < max_counterexample_growth * generated_.pool.reduced().weight())
      generated_.keep(refuting[i]);
    if (refuting[i] && std::ranges::count(counterexamples_, refuting[i]) == 0) counterexamples_.push_back(refuting[i]);
    (refuting[i] ? refuted_ : survivors).push_back(std::move(mutants[i]));
  }
  mutants = std::move(survivors);
}

/// Without the heaviest, which reduction met on its way down.
Tests RepairValidator::affordable(Tests tests) const {
  Steps work = 0;
  std::ranges::stable_sort(tests, {}, [](const auto& test) { return test->weight(); });
  std::erase_if(tests, [&](const auto& test) { return (work += test->weight()) > work_per_input * std::ssize(tests); });
  std::stable_partition(tests.begin(), tests.end(), [](const auto& test) { return test->fails(); });
  return tests;
}

std::size_t RepairValidator::inputs_wanted() const {
  std::set<std::size_t> lines;
  double cheapest = HUGE_VAL;
  for (const Mutant& repair : repairs_) cheapest = std::min(cheapest, repair.cost);
  for (const Mutant& repair : repairs_) {
    if (repair.cost < cheapest + close_rival_range) lines.insert(generated_.code.location_of(*repair.statement));
  }
  std::size_t wanted = inputs_for_cost(cheapest);
  if (lines.size() > 1) wanted += inputs_for_rivals;
  if (passed_.failing < min_convincing_failures) wanted *= 2;
  return generated_.job.is_thorough() ? thorough_factor * wanted + thorough_inputs : wanted;
}

Steps RepairValidator::spent() const { return generated_.job.effort.work + generated_.pool.work(); }

void RepairValidator::challenge() {
  const Steps start = spent();
  for (std::size_t tried = 0; !repairs_.empty() && tried < inputs_wanted(); tried += inputs_per_round) {
    if (spent() - start > std::min(2 * work_per_input * static_cast<Steps>(inputs_wanted()), max_work_at_once)) break;
    std::vector<int> aim;
    for (const Mutant& repair : repairs_) aim.push_back(repair.statement->statement_index);
    const Tests fresh = generated_.pool.generate(*generated_.dictionary, inputs_per_round,
                                                 work_per_input * inputs_per_round, aim, share_of_time::checking);
    eliminate(repairs_, fresh);
    count(fresh, passed_);
  }
}

void RepairValidator::check(std::vector<Mutant> group) {
  const Tests known = affordable(generated_.pool.tests());
  // In growing waves, since most mutants that fall do so early.
  constexpr int growth = 3;
  for (std::ptrdiff_t done = 0, wave = 2 * tests_per_task; done < std::ssize(known); done += wave, wave *= growth) {
    eliminate(group, {known.begin() + done, known.begin() + std::min(done + wave, std::ssize(known))});
  }
  eliminate(group, {generated_.pool.tests().front()});
  if (group.empty()) return;
  for (Mutant& repair : group) {
    if (generated_.job.parts.naturalness && (swaps_export(repair) || silences_the_alarm(generated_, repair)))
      repair.cost += workaround_cost;
  }
  std::ranges::move(group, std::back_inserter(repairs_));
  passed_ = {};
  count(known, passed_);
  challenge();
  settled_ = repairs_;
}

std::vector<Mutant> RepairValidator::repairs() const {
  std::vector<Mutant> survivors = settled_;
  std::erase_if(survivors,
                [&](const Mutant& mutant) { return std::ranges::count(repairs_, mutant.edits, &Mutant::edits) == 0; });
  return survivors;
}

std::vector<Mutant> RepairValidator::admit(std::vector<Mutant> waiting) {
  if (!generated_.job.parts.checking) {
    std::ranges::move(waiting, std::back_inserter(repairs_));
    settled_ = repairs_;
    passed_ = generated_.evidence.suite;
    return {};
  }
  std::ranges::stable_sort(waiting, {}, &Mutant::cost);
  const Steps start = spent();
  while (!waiting.empty() && spent() - start < max_work_at_once) {
    const double cheapest =
        repairs_.empty() ? waiting.front().cost : std::ranges::min(repairs_, {}, &Mutant::cost).cost;
    std::vector<Mutant> group = take_group(waiting, cheapest + rival_range);
    if (group.empty()) break;
    counterexamples_.clear();
    check(std::move(group));
    // A statement needs no more repairs once it has one, and what refuted one mutant often refutes its kin.
    std::erase_if(waiting, [&](const Mutant& mutant) {
      return std::ranges::count(repairs_, mutant.statement, &Mutant::statement) > 0;
    });
    eliminate(waiting, Tests(counterexamples_));
  }
  std::ranges::move(waiting, std::back_inserter(refuted_));
  return std::exchange(refuted_, {});
}

}  // namespace mbfl
