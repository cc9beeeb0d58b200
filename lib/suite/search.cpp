#include "suite/search.hpp"

#include <cmath>

#include "mutate/hints.hpp"
#include "mutate/operators.hpp"
#include "rank/combined.hpp"
#include "rank/formulas.hpp"
#include "rank/groups.hpp"
#include "rank/tally.hpp"
#include "suite/ledger.hpp"
#include "suite/schemata.hpp"

namespace mbfl::suite {
namespace {

/// No slice of a pass starts past its share of the time.
struct Pass {
  Tier tier;
  double time_share;
};

constexpr std::array all_passes = {Pass{Tier::classic, 0.55}, Pass{Tier::likely, 0.65}, Pass{Tier::wide, 0.7},
                                   Pass{Tier::remote, 0.72}};

/// A repair that costs this much more than the best is no rival to it.
constexpr double rival_margin = 1.2;
constexpr std::size_t most_groups = 6;
/// Where the failing test can be replayed, few mutants are worth a process each.
constexpr std::size_t most_cold_mutants = 32;
constexpr int most_confirmations = 4;

Hints hints_of(const Survey& survey) {
  std::vector<Correction> outputs;
  for (const SuiteTest& test : survey.tests) {
    if (!test.run.passed) outputs.push_back({test.run.about.actual, test.run.about.expected});
  }
  return hints_from(outputs);
}

class Search {
 public:
  Search(Laboratory& laboratory, const Survey& survey, Evidence& evidence)
      : laboratory_(laboratory),
        survey_(survey),
        code_(*survey.code),
        evidence_(evidence),
        vocabulary_(code_, survey.observations, hints_of(survey)),
        ledger_(laboratory, survey, evidence) {}

  /// Every mutant of the tiers up to `widest`, on every failing test. What it finds at one statement depends on no
  /// other.
  void exhaust(Tier widest) {
    const auto statements = laboratory_.own_share(suspects_in(code_, evidence_), code_);
    for (const Pass& pass : all_passes) {
      if (pass.tier <= widest) screen(statements, {pass.tier, 1}, ledger_.failing(), {});
      ledger_.complete_classic_rows(HUGE_VAL);
    }
    if (widest > Tier::classic) confirm_every_statement();
    std::erase_if(cold_, [](const KillRow& row) { return !row.is_classic; });
    try_cold_mutants(laboratory_.is_thorough() || !can_replay_a_failure() ? SIZE_MAX : most_cold_mutants, 1);
  }

  void seek_repairs() {
    for (const Pass& pass : all_passes) {
      // What a pass finds may split a group.
      for (std::set<std::size_t> leads; const auto group = next_group(leads);) screen_group(*group, pass);
    }
    confirm_leaders();
    if (is_all_repaired()) return;
    ledger_.complete_classic_rows(std::min(3.0, seconds_left() / 4));
    try_cold_mutants(can_replay_a_failure() ? most_cold_mutants : SIZE_MAX, 0.92);
    confirm_leaders();
  }

 private:
  [[nodiscard]] double seconds_left() const { return laboratory_.options.time_limit - laboratory_.deadline.elapsed(); }

  [[nodiscard]] bool can_replay_a_failure() const {
    return std::ranges::any_of(ledger_.failing(), [&](std::size_t test) { return survey_.tests[test].can_replay(); });
  }

  [[nodiscard]] std::vector<TestGroup> groups() const {
    std::vector<TestGroup> all = group_failures(evidence_);
    all.resize(std::min(all.size(), most_groups));
    return all;
  }

  /// By location, the most that a mutant there may cost and still rival the group's best repair.
  [[nodiscard]] std::vector<double> cost_bounds(const TestGroup& group) const {
    std::vector<double> bounds(code_.locations().size(), HUGE_VAL);
    if (group.empty()) return bounds;
    const std::vector<double> handicaps =
        repair_handicaps(evidence_of_group(code_, evidence_, group, laboratory_.technique));
    double best = HUGE_VAL;
    for (const KillRow& row : evidence_.rows) {
      if (repairs(row, group, evidence_.suite))
        best = std::min(best, row.mutant.cost + handicaps[code_.location_of(*row.mutant.statement)]);
    }
    std::ranges::transform(handicaps, bounds.begin(), [&](double handicap) { return best + rival_margin - handicap; });
    return bounds;
  }

  [[nodiscard]] bool is_all_repaired() const {
    return std::ranges::all_of(groups(), [&](const TestGroup& group) {
      return std::ranges::any_of(evidence_.rows,
                                 [&](const KillRow& row) { return repairs(row, group, evidence_.suite); });
    });
  }

  /// The quickest to replay first.
  [[nodiscard]] TestList by_weight(TestList tests) const {
    std::ranges::stable_sort(tests, {}, [&](std::size_t index) {
      const SuiteTest& test = survey_.tests[index];
      return std::tuple(!test.can_replay(), test.run.seconds > 0.005 ? test.run.seconds : 0, test.run.steps);
    });
    return tests;
  }

  std::optional<TestGroup> next_group(std::set<std::size_t>& leads) const {
    for (const TestGroup& group : groups()) {
      if (leads.insert(by_weight(group).front()).second) return group;
    }
    return std::nullopt;
  }

  void screen_group(const TestGroup& group, const Pass& pass) {
    const Evidence own = evidence_of_group(code_, evidence_, group, laboratory_.technique);
    const std::size_t lead = by_weight(group).front();
    std::vector<const Node*> statements = suspects_in(code_, own);
    std::erase_if(statements, [&](const Node* statement) { return !evidence_.tests[lead].reaches(*statement); });
    // A single cause lies on a statement that all of the group reach.
    const auto others = std::stable_partition(statements.begin(), statements.end(), [&](const Node* statement) {
      return reaching(*statement, own).failing == own.suite.failing;
    });
    if (pass.tier > Tier::likely) statements.erase(others, statements.end());
    screen(statements, pass, {lead}, group);
  }

  /// In slices, each of which may lower the bound on cost that a repair of `group` sets for the next.
  void screen(std::span<const Node* const> statements, const Pass& pass, const TestList& tests,
              const TestGroup& group) {
    const double slice_seconds =
        static_cast<double>(laboratory_.jobs()) * std::max(group.empty() ? 5.0 : 1.2, 2 * survey_.seconds);
    while (!statements.empty() && !laboratory_.deadline.cuts_short(pass.time_share)) {
      laboratory_.timeline.enter(phase::screen);
      const std::vector<double> bounds = cost_bounds(group);
      std::vector<KillRow> rows;
      for (double seconds = 0; !statements.empty() && seconds < slice_seconds; statements = statements.subspan(1)) {
        const double bound = bounds[code_.location_of(*statements.front())];
        seconds += add_rows_at(*statements.front(), pass.tier, bound, tests, rows);
      }
      replay(laboratory_, survey_, pointers_to(rows), tests);
      for (const KillRow& row : rows) {
        if (row.kills.empty() && pass.tier <= Tier::likely && has_refused_host(row.mutant)) cold_.push_back(row);
      }
      ledger_.follow_up(std::move(rows));
    }
  }

  [[nodiscard]] bool has_refused_host(const Mutant& mutant) const {
    return survey_.refused_hosts->contains(*place_of(mutant));
  }

  /// Returns what replaying them will take.
  double add_rows_at(const Node& statement, Tier tier, double bound, const TestList& tests,
                     std::vector<KillRow>& rows) {
    laboratory_.deadline.check();
    double seconds = 0;
    for (Mutant& mutant : mutants_at(statement, vocabulary_, tier, bound)) {
      const bool is_warm =
          std::ranges::any_of(tests, [&](std::size_t test) { return can_replay(mutant, survey_.tests[test]); }) &&
          !has_refused_host(mutant);
      if (!is_warm && tier > Tier::likely) continue;
      KillRow& row = is_warm ? rows.emplace_back(new_row(std::move(mutant), survey_, laboratory_.effort))
                             : cold_.emplace_back(KillRow{std::move(mutant), {}});
      row.is_classic = tier == Tier::classic;
      seconds += laboratory_.pace * seconds_to_replay(row, tests, survey_);
    }
    return seconds;
  }

  /// The likeliest first.
  void try_cold_mutants(std::size_t most, double time_share) {
    std::ranges::stable_sort(cold_, {}, [&](const KillRow& row) {
      return row.mutant.cost - 3 * ochiai(reaching(*row.mutant.statement, evidence_), evidence_.suite);
    });
    const bool stops_at_repair = laboratory_.seeks_repairs() && !laboratory_.is_thorough();
    for (std::size_t next = 0; next < std::min(most, cold_.size()) && !(stops_at_repair && is_all_repaired()) &&
                               !laboratory_.deadline.cuts_short(time_share);) {
      laboratory_.timeline.enter(phase::matrix);
      std::vector<KillRow> rows;
      for (; next < cold_.size() && rows.size() < 4 * laboratory_.jobs(); ++next) {
        rows.push_back(new_row(cold_[next].mutant, survey_, laboratory_.effort));
        rows.back().is_classic = cold_[next].is_classic;
      }
      ledger_.try_cold(std::move(rows));
    }
  }

  /// A replay can mislead, so the edit that leads each group is tried the way the user will try it.
  void confirm_leaders() {
    for (int round = 0; round < most_confirmations; ++round) {
      std::vector<Mutant> leaders;
      for (const TestGroup& group : groups()) {
        const Evidence own = evidence_of_group(code_, evidence_, group, laboratory_.technique);
        const Finding* best = best_finding(own.lines[rank(own, laboratory_.technique).front().location]);
        if (best != nullptr && best->broken == 0) leaders.push_back(best->mutant);
      }
      if (!ledger_.confirm(leaders)) return;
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
    ledger_.confirm(mutants);
  }

  Laboratory& laboratory_;
  const Survey& survey_;
  const Codebase& code_;
  Evidence& evidence_;
  Vocabulary vocabulary_;
  Ledger ledger_;
  std::vector<KillRow> cold_;  ///< Mutants that need a process of their own, not yet tried.
};

}  // namespace

void search_mutants(Laboratory& laboratory, const Survey& survey, Evidence& evidence) {
  Search search(laboratory, survey, evidence);
  if (!laboratory.seeks_repairs()) return search.exhaust(Tier::classic);
  return laboratory.is_thorough() ? search.exhaust(Tier::remote) : search.seek_repairs();
}

}  // namespace mbfl::suite
