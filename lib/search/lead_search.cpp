#include "search/lead_search.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "mutate/forcing.hpp"
#include "mutate/operators.hpp"
#include "platform/deadline.hpp"
#include "rank/combined.hpp"
#include "rank/tally.hpp"
#include "search/agenda.hpp"
#include "search/validation.hpp"

namespace mbfl {
namespace {

/// A repair that costs this much more than the best is no rival to it.
constexpr double rival_margin = 1.2;
/// Passes in which an edit that fixes the lead is taken for a repair until it is refuted. Each costs a validation.
constexpr int optimistic_passes = 2;

/// What a round shows changes the order of the next. The size is fixed, so that the order does not depend on the jobs.
constexpr std::size_t tasks_in_a_round = 12;
/// Each of these rounds starts the runner again.
constexpr std::size_t tasks_in_a_compiled_round = 48;
/// So that no one statement takes much of the budget.
constexpr int max_runs_in_a_task = 150;
/// Making a mutant and sending it, against running a light test.
constexpr Work work_of_a_mutant = 0.02;

/// Starting the runner once more must have at least this chance of finding the right edit.
constexpr double min_chance_to_compile = 2e-3;
constexpr std::size_t max_compiled_mutants = 600;
/// Of those that fix the lead, no more than these can be validated.
constexpr int max_fixing_in_a_task = 120;

constexpr double compiled_share = 0.65;
constexpr std::size_t shown_leaders = 3;

class LeadSearch {
 public:
  LeadSearch(std::size_t lead, const TestGroup& group, Work budget, TestBench& bench, Evidence& evidence,
             OutcomeTable& table)
      : LeadSearch(lead, group, budget, bench, evidence, table,
                   evidence_of_group(bench.ingredients().code(), evidence, group, technique_named("combined"))) {}

  std::vector<Deferred> run() {
    bench_.report_step(phase::screen, fmt::format("`{}` leads, as the quickest of {} that may share a cause",
                                                  evidence_.tests[lead_].name, group_.size()));
    route_ = bench_.open_screen(lead_, agenda_.statements());
    const bool validates_cheaply = evidence_.tests.size() <= max_tests_in_a_small_suite || route_ != Route::injected;
    for (int pass = 0; work_ < budget_ && !bench_.is_out_of_time(screening_share); ++pass) {
      is_optimistic_ = validates_cheaply && pass < optimistic_passes;
      agenda_.restart(route_ == Route::injected && pass == 0);
      screen_and_validate();
      // Another pass tries what the last one left out for an edit that has since been refuted, or found unnatural.
      const double assumed = std::exchange(best_cost_, cost_of_best_repair());
      if (best_cost_ <= assumed + rival_margin / 2) break;
    }
    return std::move(cold_);
  }

 private:
  LeadSearch(std::size_t lead, const TestGroup& group, Work budget, TestBench& bench, Evidence& evidence,
             OutcomeTable& table, const Evidence& own)
      : lead_(lead),
        group_(group),
        budget_(budget),
        bench_(bench),
        code_(bench.ingredients().code()),
        evidence_(evidence),
        table_(table),
        handicaps_(repair_handicaps(own)),
        agenda_(code_, own, evidence.tests[lead]) {}

  /// What it counts for in the ranking, if it is a repair.
  [[nodiscard]] double cost_of(const Mutant& mutant) const {
    return mutant.cost + handicaps_[code_.location_of(*mutant.statement)];
  }

  [[nodiscard]] double cost_of_best_repair() const {
    double best = HUGE_VAL;
    for (const KillRow& row : evidence_.rows) {
      if (repairs(row, group_, evidence_.suite)) best = std::min(best, cost_of(row.mutant));
    }
    return best;
  }

  void screen_and_validate() {
    try {
      screen();
      screen_compiled();
    } catch (const Interrupted&) {
      // Validating them is interrupted at once, and keeps them as they are.
    }
    std::ranges::stable_sort(screened_.fixing, {}, [&](const KillRow& row) { return cost_of(row.mutant); });
    validate(std::exchange(screened_, {}), bench_, evidence_, table_);
  }

  void screen() {
    while (work_ < budget_ && !bench_.is_out_of_time(screening_share)) {
      const std::vector<Task> tasks =
          agenda_.take(route_ == Route::injected ? tasks_in_a_round : tasks_in_a_compiled_round);
      if (tasks.empty()) break;
      std::vector<Screening> screenings = bench_.screen(
          tasks.size(), [&](std::size_t i) { return mutants_of(tasks[i]); }, max_runs_in_a_task, screening_share);
      for (const Task& task : tasks) tried_up_to_[task] = std::max(tried_up_to(task), bound_at(*task.statement));
      for (std::size_t i = 0; i < tasks.size(); ++i) take(tasks[i], screenings[i]);
      const std::vector<const Node*> leaders = agenda_.statements();
      bench_.report_leaders(std::span(leaders).first(std::min(leaders.size(), shown_leaders)));
    }
    bench_.report_step(phase::screen,
                       fmt::format("ended after {} mutants and {:.0f} units of work, since {}", mutants_, work_,
                                   work_ >= budget_                         ? "the budget is spent"
                                   : bench_.is_out_of_time(screening_share) ? "time is short"
                                                                            : "no other is likely to rank first"));
  }

  /// The most that a mutant there may cost and still rival the best repair.
  [[nodiscard]] double bound_at(const Node& statement) const {
    return best_cost_ + rival_margin - handicaps_[code_.location_of(statement)];
  }

  [[nodiscard]] double tried_up_to(const Task& task) const {
    const auto found = tried_up_to_.find(task);
    return found != tried_up_to_.end() ? found->second : -HUGE_VAL;
  }

  [[nodiscard]] std::vector<Mutant> mutants_of(const Task& task) const {
    const Node& statement = *task.statement;
    if (!task.tier) return forcings_at(statement, bench_.ingredients(), bench_.times_run(lead_, statement));
    const double tried = tried_up_to(task);
    if (bound_at(statement) <= tried || (route_ == Route::cold && task.tier > Tier::likely)) return {};
    std::vector<Mutant> mutants = mutants_at(statement, bench_.ingredients(), *task.tier, bound_at(statement));
    std::erase_if(mutants, [&](const Mutant& mutant) { return mutant.cost <= tried; });
    return mutants;
  }

  void take(const Task& task, Screening& screening) {
    work_ += screening.work + work_of_a_mutant * static_cast<Work>(screening.mutants.size());
    mutants_ += screening.mutants.size();
    for (std::size_t i = 0; i < screening.mutants.size(); ++i) {
      const std::string_view id = screening.mutants[i].operator_id;
      Kill& kill = screening.kills[i];
      if (id == flip_id && kill == Kill::fixed) evidence_.switches.emplace(lead_, task.statement->statement_index);
      if (id == exit_id && kill != Kill::fixed) kill = Kill::untried;
    }
    agenda_.learn(*task.statement, screening.kills);
    // A statement is no likelier for having many mutants, as a table has.
    double crowd = 0;
    for (const Mutant& mutant : screening.mutants) crowd += std::exp(-mutant.cost);
    for (int i = 0, fixing = 0; task.tier && i < std::ssize(screening.mutants); ++i) {
      KillRow row{std::move(screening.mutants[i]), {}, task.tier == Tier::classic};
      const Kill kill = screening.kills[i];
      if (kill == Kill::fixed && ++fixing > max_fixing_in_a_task) break;
      if (screening.routes[i] == route_ && route_ != Route::cold) {
        note(std::move(row), kill);
      } else if (task.tier <= Tier::likely || screening.routes[i] == Route::compiled) {
        const double chance = agenda_.chance_of(*task.statement) * std::exp(-row.mutant.cost) / std::max(1.0, crowd);
        (screening.routes[i] == Route::cold ? cold_ : compiled_).push_back({std::move(row), chance});
      }
    }
  }

  void note(KillRow screened, Kill kill) {
    if (kill == Kill::untried || (kill != Kill::fixed && !screened.is_classic)) return;
    KillRow row = untried_row(std::move(screened.mutant), evidence_);
    row.is_classic = screened.is_classic;
    row.kills[lead_] = kill;
    if (kill == Kill::fixed && is_optimistic_) best_cost_ = std::min(best_cost_, cost_of(row.mutant));
    (kill == Kill::fixed  ? screened_.fixing
     : kill == Kill::none ? evidence_.rows
                          : screened_.classic)
        .push_back(std::move(row));
  }

  /// The mutants that could not be injected, if they are worth starting the runner again.
  void screen_compiled() {
    std::vector<Deferred> deferred;
    for (Deferred& each : std::exchange(compiled_, {}))
      (each.row.mutant.cost <= bound_at(*each.row.mutant.statement) ? deferred : compiled_).push_back(std::move(each));
    std::ranges::stable_sort(deferred, std::greater(), &Deferred::chance);
    std::vector<KillRow> rows;
    double chance = 0;
    for (Deferred& each : std::span(deferred).first(std::min(deferred.size(), max_compiled_mutants))) {
      chance += each.chance;
      rows.emplace_back(untried_row(std::move(each.row.mutant), evidence_)).is_classic = each.row.is_classic;
    }
    if (chance < min_chance_to_compile) return;
    bench_.report_step(phase::screen,
                       fmt::format("{} mutants are compiled in, since they cannot be injected", rows.size()));
    bench_.replay(
        pointers_to(rows), Route::compiled, [&](const KillRow&, std::size_t test) { return test == lead_; },
        compiled_share);
    for (KillRow& row : rows) {
      if (const Kill kill = row.kills.empty() ? Kill::untried : row.kills[lead_]; kill != Kill::untried)
        note(std::move(row), kill);
    }
  }

  std::size_t lead_;
  const TestGroup& group_;
  Work budget_;
  TestBench& bench_;
  const Codebase& code_;
  Evidence& evidence_;
  OutcomeTable& table_;
  std::vector<double> handicaps_;  ///< By location.
  Agenda agenda_;
  Route route_ = Route::cold;
  Work work_ = 0;
  std::size_t mutants_ = 0;
  bool is_optimistic_ = false;
  double best_cost_ = HUGE_VAL;  ///< Of a repair, or while optimistic of an edit that fixes the lead.
  std::map<Task, double> tried_up_to_;
  Screened screened_;
  std::vector<Deferred> compiled_;
  std::vector<Deferred> cold_;
};

}  // namespace

std::vector<Deferred> search_from(std::size_t lead, const TestGroup& group, Work budget, TestBench& bench,
                                  Evidence& evidence, OutcomeTable& table) {
  return LeadSearch(lead, group, budget, bench, evidence, table).run();
}

}  // namespace mbfl
