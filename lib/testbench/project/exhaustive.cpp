#include "testbench/project/exhaustive.hpp"

#include <cmath>
#include <mutex>
#include <utility>

#include "instrument/schemata.hpp"
#include "mutate/operators.hpp"
#include "rank/formulas.hpp"
#include "rank/tally.hpp"
#include "testbench/project/cold_runs.hpp"
#include "testbench/project/outcome_table.hpp"

namespace mbfl::suite {
namespace {

/// In seconds for each job. The time limit loses at most one slice.
constexpr double screening_slice = 5;
constexpr double matrix_slice = 8;
/// For a formula, where a failing test can be replayed: few mutants are worth a process each.
constexpr std::size_t max_cold_rows = 32;
constexpr std::size_t cold_rows_for_a_job = 4;
/// How much an Ochiai score of 1 takes off a mutant's cost, in choosing those.
constexpr double weight_of_coverage = 3;

class ExhaustiveSearch {
 public:
  ExhaustiveSearch(SuiteJob& job, const Baseline& baseline, Replayer& replayer, Evidence& evidence)
      : job_(job),
        baseline_(baseline),
        ingredients_(replayer.ingredients()),
        evidence_(evidence),
        table_(replayer, job, evidence) {}

  void run(Tier widest) {
    const auto statements = job_.own_share(suspects_in(*baseline_.code, evidence_), *baseline_.code);
    for (const Tier tier : all_tiers) {
      if (tier <= widest) screen(statements, tier);
      complete_classic_rows();
    }
    if (widest > Tier::classic) confirm_every_statement();
    try_cold_mutants();
  }

 private:
  [[nodiscard]] double jobs() const { return static_cast<double>(job_.jobs()); }
  [[nodiscard]] bool has_refused_host(const Mutant& mutant) const {
    return baseline_.refused_hosts->contains(*place_of(mutant));
  }

  void screen(std::span<const Node* const> statements, Tier tier) {
    const double slice_seconds = jobs() * std::max(screening_slice, 2 * baseline_.seconds);
    while (!statements.empty()) {
      job_.timeline.enter(phase::screen);
      std::vector<KillRow> rows;
      for (double seconds = 0; !statements.empty() && seconds < slice_seconds; statements = statements.subspan(1))
        seconds += add_rows_at(*statements.front(), tier, rows);
      replay(job_, baseline_, pointers_to(rows), table_.failing_tests());
      for (const KillRow& row : rows) {
        if (row.kills.empty() && row.is_classic && has_refused_host(row.mutant)) cold_.push_back(row.mutant);
        if (!row.kills.empty()) note_response(row);
      }
      follow_up(std::move(rows));
    }
  }

  void note_response(const KillRow& row) {
    for (const std::size_t test : table_.failing_tests()) {
      if (is_reached_by(row.mutant, evidence_.tests[test].hits))
        tally(row.kills[test], evidence_.tests[test].failure.responses[row.mutant.statement->statement_index].edits);
    }
  }

  /// Returns what replaying them will take.
  double add_rows_at(const Node& statement, Tier tier, std::vector<KillRow>& rows) {
    job_.deadline.check();
    const TestList& tests = table_.failing_tests();
    double seconds = 0;
    for (Mutant& mutant : mutants_at(statement, ingredients_, tier)) {
      const auto can_show_it = [&](std::size_t test) { return can_replay(mutant, baseline_.tests[test]); };
      if (std::ranges::any_of(tests, can_show_it) && !has_refused_host(mutant)) {
        rows.emplace_back(new_row(std::move(mutant), baseline_, job_.effort)).is_classic = tier == Tier::classic;
        seconds += job_.pace * seconds_to_replay(rows.back(), tests, baseline_);
      } else if (tier == Tier::classic) {
        cold_.push_back(std::move(mutant));
      }
    }
    return seconds;
  }

  /// Replays the other tests on the rows that fix one. Classic rows that only change an output wait.
  void follow_up(std::vector<KillRow> rows) {
    std::vector<KillRow*> fixing = pointers_to(rows);
    std::erase_if(fixing, [&](const KillRow* row) { return table_.kills_of(*row).fixed == 0; });
    if (!fixing.empty()) job_.timeline.enter(phase::check);
    complete(fixing);
    const auto others =
        std::stable_partition(fixing.begin(), fixing.end(), [](const KillRow* row) { return row->is_classic; });
    const auto best = table_.best_of_each_statement({others, fixing.end()}, OutcomeTable::rows_kept_at_a_statement);
    table_.enter({fixing.begin(), others});
    table_.enter(best);
    for (KillRow& row : rows) {
      if (row.is_classic && !row.kills.empty())
        (table_.kills_of(row).changed == 0 ? evidence_.rows : waiting_).push_back(std::move(row));
    }
  }

  /// Drops those that do not compile.
  void complete(std::vector<KillRow*>& rows) {
    std::mutex mutex;
    std::vector<KillRow*> damaging;
    const auto note = [&](KillRow& row) {
      const std::lock_guard lock(mutex);
      damaging.push_back(&row);
    };
    replay(job_, baseline_, rows, table_.all_tests(), {.on_damage = note});
    run_cold(job_, baseline_, damaging, table_.all_tests());
    std::erase_if(rows, [](const KillRow* row) { return row->kills.empty(); });
  }

  void complete_classic_rows() {
    std::vector<KillRow> rows = std::exchange(waiting_, {});
    for (auto next = rows.begin(); next != rows.end();) {
      job_.timeline.enter(phase::matrix);
      std::vector<KillRow*> slice;
      for (double taken = 0; next != rows.end() && taken < matrix_slice * jobs(); ++next) {
        taken += job_.pace * seconds_to_replay(*next, table_.all_tests(), baseline_);
        slice.push_back(&*next);
      }
      complete(slice);
      table_.enter(slice);
    }
  }

  /// The likeliest first.
  void try_cold_mutants() {
    std::ranges::stable_sort(cold_, {}, [&](const Mutant& mutant) {
      return mutant.cost - weight_of_coverage * ochiai(reaching(*mutant.statement, evidence_), evidence_.suite);
    });
    const auto can_be_replayed = [&](std::size_t test) { return baseline_.tests[test].can_replay(); };
    if (!job_.is_thorough() && std::ranges::any_of(table_.failing_tests(), can_be_replayed))
      cold_.resize(std::min(cold_.size(), max_cold_rows));
    for (auto next = cold_.begin(); next != cold_.end();) {
      job_.timeline.enter(phase::matrix);
      std::vector<KillRow> rows;
      for (; next != cold_.end() && rows.size() < cold_rows_for_a_job * job_.jobs(); ++next)
        rows.emplace_back(new_row(*next, baseline_, job_.effort)).is_classic = true;
      table_.try_cold(std::move(rows), true);
    }
  }

  void confirm_every_statement() {
    std::map<const Node*, const KillRow*> best;
    const auto worth = [&](const KillRow* row) {
      return std::pair(count_kills(*row, evidence_.suite).fixed, -row->mutant.cost);
    };
    for (const KillRow& row : evidence_.rows) {
      if (const Kills kills = count_kills(row, evidence_.suite); kills.fixed == 0 || kills.broken > 0) continue;
      const KillRow*& known = best[row.mutant.statement];
      if (known == nullptr || worth(&row) > worth(known)) known = &row;
    }
    std::vector<Mutant> mutants;
    for (const auto& [statement, row] : best) mutants.push_back(row->mutant);
    table_.confirm(mutants);
  }

  SuiteJob& job_;
  const Baseline& baseline_;
  const Ingredients& ingredients_;
  Evidence& evidence_;
  OutcomeTable table_;
  std::vector<KillRow> waiting_;
  std::vector<Mutant> cold_;  ///< Classic ones that need a process of their own.
};

}  // namespace

void search_exhaustively(SuiteJob& job, const Baseline& baseline, Replayer& replayer, Tier widest, Evidence& evidence) {
  ExhaustiveSearch(job, baseline, replayer, evidence).run(widest);
}

}  // namespace mbfl::suite
