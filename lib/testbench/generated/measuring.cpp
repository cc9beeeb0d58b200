#include "testbench/generated/measuring.hpp"

#include <map>

#include "mutate/operators.hpp"
#include "testbench/generated/matrix/kill_matrix.hpp"
#include "testbench/generated/matrix/sweep.hpp"
#include "testbench/generated/matrix/switching.hpp"
#include "testbench/generated/time_shares.hpp"

namespace mbfl {
namespace {

/// Each is run on the whole suite, so only the best few of a statement are measured.
constexpr std::size_t partials_for_a_group = 10;
constexpr Steps partial_work = 6'000'000;
/// One statement, such as a table or a long chain of conditions, must not take the budget of all.
constexpr Steps statements_in_a_budget = 3;

/// Looks for passing tests that the best of `candidates` break, and adds them to the suite.
void challenge_partials(GeneratedTests& generated, const std::vector<Candidate>& candidates) {
  // Only the leading candidates can change the top of the ranking, so only they get new inputs.
  constexpr std::size_t max_mutants = 12;
  constexpr std::size_t new_inputs = 1024;
  constexpr Steps work = 2'000'000;
  // Tests much heavier than the reduced input would use up the work.
  constexpr Steps max_growth = 4;
  std::vector<Mutant> best;
  std::vector<int> aim;
  for (const auto& [mutant, streak, passes_all] : candidates) {
    if (best.size() == max_mutants || std::ranges::count(best, mutant.statement, &Mutant::statement) == 2) continue;
    best.push_back(mutant);
    aim.push_back(mutant.statement->statement_index);
  }
  generated.pool.generate(*generated.dictionary, new_inputs, work, aim, share_of_time::inputs_against_partials);
  Tests passing;
  Steps left = work;
  for (const auto& test : generated.pool.tests()) {
    if (!test->fails() && test->weight() < max_growth * generated.pool.reduced().weight() &&
        (left -= test->weight()) > 0)
      passing.push_back(test);
  }
  const auto refute = [&](std::size_t i, Session& session, Effort& effort) {
    return find_counterexamples(session, Batch::of_one(best[i]), passing, effort).front();
  };
  sweep(generated.runner, best.size(), {unlimited_work, share_of_time::refuting_partials}, generated.job.effort, refute,
        [&](std::size_t /*mutant*/, const auto& test) {
          if (test) generated.keep(test);
        });
  generated.choose_suite();
}

std::size_t affordable_rows(const Node& statement, const Tests& tests, Steps budget) {
  constexpr Steps min_rows = 6;
  Steps row = 1;
  for (const auto& test : tests) row += test->reaches(statement.statement_index) ? test->weight() : 0;
  return std::max(min_rows, budget / statements_in_a_budget / row);
}

}  // namespace

void note_rows(GeneratedTests& generated, std::vector<KillRow> rows) {
  const Tests& failing = generated.suite.failing;
  const std::size_t reported = std::ranges::find(failing, generated.pool.tests().front()) - failing.begin();
  const auto judge = [&](const KillRow& row, CandidateFix& fix) {
    fix.misses_reported = reported < failing.size() && row.kills[reported] != Kill::fixed;
  };
  add_rows(generated.code, std::move(rows), judge, generated.evidence);
}

void measure_kills(GeneratedTests& generated, const std::vector<const Node*>& statements, Budget budget) {
  generated.job.timeline.enter(phase::matrix);
  const Tests tests = generated.suite.all();
  const auto measure = [&](std::size_t i, Session& session, Effort& effort) {
    std::vector<Mutant> mutants = mutants_at(*statements[i], *generated.ingredients, Tier::classic);
    if (budget.work != unlimited_work)
      mutants.resize(std::min(mutants.size(), affordable_rows(*statements[i], tests, budget.work)));
    // The combined technique has counted these in its screen.
    if (!generated.job.seeks_repairs()) effort.mutants += std::ssize(mutants);
    return kill_rows(session, mutants, tests, effort);
  };
  sweep(generated.runner, statements.size(), budget, generated.job.effort, measure,
        [&](std::size_t /*statement*/, std::vector<KillRow> rows) {
          for (KillRow& row : rows) row.is_classic = true;
          note_rows(generated, std::move(rows));
        });
}

void measure_partial_repairs(GeneratedTests& generated, std::vector<Candidate> candidates) {
  generated.job.timeline.enter(phase::matrix);
  std::ranges::stable_sort(
      candidates, {}, [](const Candidate& candidate) { return std::pair(-candidate.streak, candidate.mutant.cost); });
  challenge_partials(generated, candidates);
  std::vector<std::vector<Mutant>> groups;
  std::map<const Node*, std::size_t> group_of;
  for (Candidate& candidate : candidates) {
    const auto [entry, is_new] = group_of.emplace(candidate.mutant.statement, groups.size());
    if (is_new) groups.emplace_back();
    if (groups[entry->second].size() < partials_for_a_group)
      groups[entry->second].push_back(std::move(candidate.mutant));
  }
  const Tests tests = generated.suite.all();
  const auto measure = [&](std::size_t i, Session& session, Effort& effort) {
    return kill_rows(session, groups[i], tests, effort);
  };
  sweep(generated.runner, groups.size(), {partial_work, share_of_time::measuring_partials}, generated.job.effort,
        measure, [&](std::size_t /*group*/, std::vector<KillRow> rows) { note_rows(generated, std::move(rows)); });
}

void measure_repairs(GeneratedTests& generated) {
  const std::vector<Mutant> repairs = generated.repairs();
  const auto measure = [&](std::size_t i, Session& session, Effort& effort) {
    return kill_rows(session, {repairs[i]}, generated.suite.all(), effort);
  };
  sweep(generated.runner, repairs.size(), {}, generated.job.effort, measure,
        [&](std::size_t /*repair*/, std::vector<KillRow> rows) { note_rows(generated, std::move(rows)); });
}

void measure_switches(GeneratedTests& generated, const std::vector<const Node*>& statements, Budget budget) {
  const auto measure = [&](std::size_t i, Session& session, Effort& effort) {
    return count_switch_fixes(session, *statements[i], generated.suite.failing, budget.work / statements_in_a_budget,
                              effort);
  };
  sweep(generated.runner, statements.size(), budget, generated.job.effort, measure, [&](std::size_t i, int fixed) {
    double& share = generated.evidence_at(*statements[i]).switchable;
    share = std::max(share, static_cast<double>(fixed) / generated.evidence.suite.failing);
  });
}

}  // namespace mbfl
