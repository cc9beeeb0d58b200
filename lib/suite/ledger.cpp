#include "suite/ledger.hpp"

#include <numeric>

#include "mutate/style.hpp"
#include "rank/tally.hpp"
#include "suite/cold_runs.hpp"

namespace mbfl::suite {
namespace {

constexpr int rows_kept_at_a_statement = 4;
constexpr int most_waves = 3;
constexpr double longest_slice = 8;

bool is_invalid(const KillRow* row) { return row->kills.empty(); }

}  // namespace

Ledger::Ledger(Laboratory& laboratory, const Survey& survey, Evidence& evidence)
    : laboratory_(laboratory), survey_(survey), evidence_(evidence), all_(survey.tests.size()) {
  std::iota(all_.begin(), all_.end(), 0);
  failing_.assign(all_.begin(), all_.begin() + evidence.suite.failing);
}

Kills Ledger::kills_of(const KillRow& row) const { return count_kills(row, evidence_.suite); }

/// Whether deleting a statement would do says much about its other repairs, so that row stays too.
std::vector<KillRow*> Ledger::best_of_each_statement(std::vector<KillRow*> rows, int count) const {
  std::ranges::stable_sort(rows, {}, [&](const KillRow* row) {
    const Kills kills = kills_of(*row);
    return std::tuple(kills.broken > 0, -kills.fixed, kills.broken, row->mutant.cost);
  });
  std::map<const Node*, int> taken;
  std::erase_if(
      rows, [&](const KillRow* row) { return ++taken[row->mutant.statement] > count && !row->mutant.is_deletion(); });
  return rows;
}

/// Each wave of tests takes about as long as starting the runner, and leaves fewer rows for the next.
std::vector<KillRow*> Ledger::narrow(std::vector<KillRow*> hopefuls) {
  const double affordable = static_cast<double>(laboratory_.jobs()) * std::max(0.4, survey_.seconds) / laboratory_.pace;
  const auto seconds_for = [&](const TestList& tests) {
    return std::transform_reduce(hopefuls.begin(), hopefuls.end(), 0.0, std::plus(),
                                 [&](const KillRow* row) { return seconds_to_replay(*row, tests, survey_); });
  };
  std::vector<KillRow*> fallen;
  TestList wave;
  for (int round = 0; round < most_waves && seconds_for(all_) > affordable; ++round) {
    for (double seconds = 0; wave.size() < all_.size() && seconds < affordable; seconds += seconds_for({wave.back()}))
      wave.push_back(wave.size());
    replay(laboratory_, survey_, hopefuls, wave);
    std::erase_if(hopefuls, is_invalid);
    std::map<const Node*, int> most_fixed;
    for (const KillRow* row : hopefuls) {
      int& most = most_fixed[row->mutant.statement];
      most = std::max(most, kills_of(*row).broken == 0 ? kills_of(*row).fixed : 0);
    }
    std::erase_if(hopefuls, [&](KillRow* row) {
      const bool falls = kills_of(*row).broken > 0 || kills_of(*row).fixed < most_fixed[row->mutant.statement];
      if (falls) fallen.push_back(row);
      return falls;
    });
  }
  if (seconds_for(all_) > 3 * affordable)
    hopefuls = best_of_each_statement(std::move(hopefuls), 3 * rows_kept_at_a_statement);
  std::ranges::copy(best_of_each_statement(std::move(fallen), 1), std::back_inserter(hopefuls));
  return hopefuls;
}

void Ledger::enter(const std::vector<KillRow*>& rows) {
  const std::size_t first = evidence_.rows.size();
  for (KillRow* row : rows) evidence_.rows.push_back(std::exchange(*row, {}));
  for (KillRow& row : std::span(evidence_.rows).subspan(first)) {
    if (kills_of(row).fixed == 0 || kills_of(row).broken > 0 || laboratory_.deadline.passed()) continue;
    const bool is_dispensable = std::ranges::any_of(evidence_.rows, [&](const KillRow& other) {
      return other.mutant.statement == row.mutant.statement && other.mutant.is_deletion() && other.kills == row.kills;
    });
    row.mutant.cost += style_cost(row.mutant) + (is_dispensable ? dispensable_cost : 0);
  }
}

void Ledger::follow_up(std::vector<KillRow> rows) {
  std::vector<KillRow*> hopefuls = pointers_to(rows);
  std::erase_if(hopefuls, [&](const KillRow* row) { return kills_of(*row).fixed == 0; });
  if (!hopefuls.empty()) laboratory_.timeline.enter(phase::check);
  if (!laboratory_.is_thorough()) hopefuls = narrow(std::move(hopefuls));
  replay(laboratory_, survey_, hopefuls, all_);
  std::erase_if(hopefuls, is_invalid);
  const auto others =
      std::stable_partition(hopefuls.begin(), hopefuls.end(), [](const KillRow* row) { return row->is_classic; });
  const std::vector<KillRow*> best = best_of_each_statement({others, hopefuls.end()}, rows_kept_at_a_statement);
  enter({hopefuls.begin(), others});
  enter(best);
  for (KillRow& row : rows) {
    if (row.is_classic && !row.kills.empty())
      (kills_of(row).changed == 0 ? evidence_.rows : waiting_).push_back(std::move(row));
  }
}

void Ledger::complete_classic_rows(double seconds) {
  laboratory_.timeline.enter(phase::matrix);
  std::vector<KillRow> rows = std::exchange(waiting_, {});
  const Deadline clock;
  for (auto next = rows.begin(); next != rows.end() && clock.elapsed() < seconds;) {
    // In slices, so that the time limit loses little.
    const double slice_seconds =
        std::min(seconds - clock.elapsed(), longest_slice) * static_cast<double>(laboratory_.jobs());
    std::vector<KillRow*> slice;
    for (double taken = 0; next != rows.end() && taken < slice_seconds; ++next) {
      taken += laboratory_.pace * seconds_to_replay(*next, all_, survey_);
      slice.push_back(&*next);
    }
    replay(laboratory_, survey_, slice, all_);
    std::erase_if(slice, is_invalid);
    enter(slice);
  }
}

void Ledger::try_cold(std::vector<KillRow> rows) {
  const bool wants_all_changes = !laboratory_.seeks_repairs() || laboratory_.is_thorough();
  std::vector<KillRow*> tried = pointers_to(rows);
  run_cold(laboratory_, survey_, tried, failing_);
  std::erase_if(tried, [&](const KillRow* row) {
    const Kills kills = kills_of(*row);
    const bool does_not_parse = row->kills.front() == Kill::untried;
    return kills.fixed == 0 && (!row->is_classic || does_not_parse || (kills.changed > 0 && !wants_all_changes));
  });
  std::vector<KillRow*> changing = tried;
  std::erase_if(changing,
                [&](const KillRow* row) { return kills_of(*row).changed == 0 || failing_.size() == all_.size(); });
  run_cold(laboratory_, survey_, changing, all_);
  // Under TypeScript, only a plain run shows that an edit passes the type check.
  for (std::size_t i = 0; i < tried.size() && survey_.typescript.empty(); ++i)
    confirmed_.insert(evidence_.rows.size() + i);
  enter(tried);
}

bool Ledger::confirm(const std::vector<Mutant>& mutants) {
  std::vector<KillRow*> rows;
  for (std::size_t i = 0; i < evidence_.rows.size(); ++i) {
    const Mutant& own = evidence_.rows[i].mutant;
    const auto is_own = [&](const Mutant& mutant) {
      return &mutant.file() == &own.file() && mutant.edits == own.edits;
    };
    if (std::ranges::any_of(mutants, is_own) && confirmed_.insert(i).second) rows.push_back(&evidence_.rows[i]);
  }
  if (rows.empty()) return false;
  laboratory_.timeline.enter(phase::check);
  // Only steps would end a test that still runs away.
  const bool has_runaway = std::ranges::any_of(survey_.tests, [](const SuiteTest& test) { return test.run.ran_away; });
  run_cold(laboratory_, survey_, rows, all_, has_runaway ? ColdCode::metered : ColdCode::plain);
  return true;
}

}  // namespace mbfl::suite
