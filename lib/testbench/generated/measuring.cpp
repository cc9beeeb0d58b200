#include "testbench/generated/measuring.hpp"

#include <map>

#include "mutate/operators.hpp"
#include "testbench/generated/matrix/kill_matrix.hpp"
#include "testbench/generated/matrix/sweep.hpp"
#include "testbench/generated/matrix/switching.hpp"
#include "testbench/generated/schedule.hpp"

namespace mbfl {
namespace {

constexpr std::size_t partials_for_a_group = 10;
constexpr Steps partial_work = 12'000'000;

/// Looks for passing tests that the best of `candidates` break, and adds them to the suite.
void challenge_partials(Inquiry& inquiry, const std::vector<Candidate>& candidates) {
  constexpr std::size_t most_mutants = 12;
  constexpr std::size_t new_inputs = 1024;
  constexpr Steps work = 2'000'000;
  std::vector<Mutant> best;
  std::vector<int> aim;
  for (const auto& [mutant, streak, passes_all] : candidates) {
    if (best.size() == most_mutants || std::ranges::count(best, mutant.statement, &Mutant::statement) == 2) continue;
    best.push_back(mutant);
    aim.push_back(mutant.statement->statement_index);
  }
  inquiry.pool.generate(*inquiry.lexicon, new_inputs, work, aim, schedule::inputs_against_partials);
  Tests passing;
  Steps left = work;
  for (const auto& test : inquiry.pool.tests()) {
    if (!test->fails() && test->weight() < 4 * inquiry.pool.reduced().weight() && (left -= test->weight()) > 0)
      passing.push_back(test);
  }
  const auto refute = [&](std::size_t i, Session& session, Effort& effort) {
    return find_counterexamples(session, Batch::of_one(best[i]), passing, effort).front();
  };
  sweep(inquiry.runner, best.size(), {unlimited_work, schedule::refuting_partials}, inquiry.setting.effort, refute,
        [&](std::size_t /*mutant*/, const auto& test) {
          if (test) inquiry.keep(test);
        });
  inquiry.choose_suite();
}

}  // namespace

void note_rows(Inquiry& inquiry, std::vector<KillRow> rows) {
  const Tests& failing = inquiry.suite.failing;
  const std::size_t reported = std::ranges::find(failing, inquiry.pool.tests().front()) - failing.begin();
  const auto judge = [&](const KillRow& row, Finding& finding) {
    finding.misses_reported = reported < failing.size() && row.kills[reported] != Kill::fixed;
  };
  add_rows(inquiry.code, std::move(rows), judge, inquiry.evidence);
}

void measure_kills(Inquiry& inquiry, const std::vector<const Node*>& statements, Budget budget) {
  inquiry.setting.timeline.enter(phase::matrix);
  const Tests tests = inquiry.suite.all();
  const auto measure = [&](std::size_t i, Session& session, Effort& effort) {
    const std::vector<Mutant> mutants = mutants_at(*statements[i], *inquiry.vocabulary, Tier::classic);
    // The combined technique has counted these in its screen.
    if (!inquiry.setting.seeks_repairs()) effort.mutants += std::ssize(mutants);
    return kill_rows(session, inquiry.purity, mutants, tests, effort);
  };
  sweep(inquiry.runner, statements.size(), budget, inquiry.setting.effort, measure,
        [&](std::size_t /*statement*/, std::vector<KillRow> rows) {
          for (KillRow& row : rows) row.is_classic = true;
          note_rows(inquiry, std::move(rows));
        });
}

void measure_partial_repairs(Inquiry& inquiry, std::vector<Candidate> candidates) {
  inquiry.setting.timeline.enter(phase::matrix);
  std::ranges::stable_sort(
      candidates, {}, [](const Candidate& candidate) { return std::pair(-candidate.streak, candidate.mutant.cost); });
  challenge_partials(inquiry, candidates);
  std::vector<std::vector<Mutant>> groups;
  std::map<const Node*, std::size_t> group_of;
  for (Candidate& candidate : candidates) {
    const auto [entry, is_new] = group_of.emplace(candidate.mutant.statement, groups.size());
    if (is_new) groups.emplace_back();
    if (groups[entry->second].size() < partials_for_a_group)
      groups[entry->second].push_back(std::move(candidate.mutant));
  }
  const Tests tests = inquiry.suite.all();
  const auto measure = [&](std::size_t i, Session& session, Effort& effort) {
    return kill_rows(session, inquiry.purity, groups[i], tests, effort);
  };
  sweep(inquiry.runner, groups.size(), {partial_work, schedule::measuring_partials}, inquiry.setting.effort, measure,
        [&](std::size_t /*group*/, std::vector<KillRow> rows) { note_rows(inquiry, std::move(rows)); });
}

void measure_repairs(Inquiry& inquiry) {
  std::vector<Mutant> repairs;
  for (const LineEvidence& line : inquiry.evidence.lines) {
    for (const Finding& finding : line.findings) {
      if (finding.checked) repairs.push_back(finding.mutant);
    }
  }
  const auto measure = [&](std::size_t i, Session& session, Effort& effort) {
    return kill_rows(session, inquiry.purity, {repairs[i]}, inquiry.suite.all(), effort);
  };
  sweep(inquiry.runner, repairs.size(), {}, inquiry.setting.effort, measure,
        [&](std::size_t /*repair*/, std::vector<KillRow> rows) { note_rows(inquiry, std::move(rows)); });
}

void measure_switches(Inquiry& inquiry, const std::vector<const Node*>& statements, Budget budget) {
  const auto measure = [&](std::size_t i, Session& session, Effort& effort) {
    return count_switch_fixes(session, *statements[i], inquiry.suite.failing, effort);
  };
  sweep(inquiry.runner, statements.size(), budget, inquiry.setting.effort, measure, [&](std::size_t i, int fixed) {
    double& share = inquiry.evidence_at(*statements[i]).switchable;
    share = std::max(share, static_cast<double>(fixed) / inquiry.evidence.suite.failing);
  });
}

}  // namespace mbfl
