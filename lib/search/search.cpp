#include "search/search.hpp"

#include <fmt/core.h>

#include <cmath>

#include "rank/combined.hpp"
#include "rank/tally.hpp"
#include "search/lead_search.hpp"

namespace mbfl {
namespace {

/// About two seconds on two cores, for a test of usual weight.
constexpr Work first_budget = 4000;
/// Later leads reach much that the first has, and most turn out to share its cause.
constexpr Work later_budget = 1200;
constexpr std::size_t max_leads = 6;

/// Where a failing test can be replayed, few mutants are worth a process each.
constexpr std::size_t max_cold_mutants_in_a_small_suite = 32;
constexpr std::size_t max_cold_mutants = 4;
constexpr double min_chance_to_run_cold = 1e-4;
constexpr std::size_t cold_mutants_in_a_round = 8;
constexpr double cold_share = 0.92;
constexpr int max_confirmations = 4;

class Search {
 public:
  Search(TestBench& bench, Evidence& evidence) : bench_(bench), evidence_(evidence), table_(bench, evidence) {}

  void run() {
    for (TestGroup tests = next_to_explain(); !tests.empty() && leads_.size() < max_leads; tests = next_to_explain()) {
      if (bench_.is_out_of_time(screening_share)) break;
      const Work budget = leads_.empty() ? first_budget : later_budget;
      leads_.push_back(std::ranges::min(tests, {}, [&](std::size_t test) { return bench_.work_of_run(test); }));
      std::ranges::move(search_from(leads_.back(), tests, budget, bench_, evidence_, table_),
                        std::back_inserter(cold_));
    }
    confirm_leaders();
    if (is_all_repaired()) return;
    try_cold_mutants();
    confirm_leaders();
  }

 private:
  [[nodiscard]] bool is_repaired(const TestGroup& tests, double max_cost = HUGE_VAL) const {
    return std::ranges::any_of(evidence_.rows, [&](const KillRow& row) {
      return row.mutant.cost <= max_cost && repairs(row, tests, evidence_.suite);
    });
  }

  [[nodiscard]] std::vector<TestGroup> groups() const {
    std::vector<TestGroup> all = group_failures(evidence_);
    all.resize(std::min(all.size(), max_leads));
    return all;
  }

  [[nodiscard]] bool is_all_repaired() const {
    return std::ranges::all_of(groups(), [&](const TestGroup& group) { return is_repaired(group); });
  }

  /// A group without a lead, or else what is left of one whose leads have a cause of their own.
  [[nodiscard]] TestGroup next_to_explain() const {
    for (TestGroup group : groups()) {
      const auto is_open_lead = [&](std::size_t test) {
        return std::ranges::count(leads_, test) > 0 && !is_repaired({test}, natural_cost);
      };
      if (std::ranges::any_of(group, is_open_lead)) continue;
      std::erase_if(group, [&](std::size_t test) { return is_repaired({test}, natural_cost); });
      if (!group.empty()) return group;
    }
    return {};
  }

  void try_cold_mutants() {
    std::ranges::stable_sort(cold_, std::greater(), &Deferred::chance);
    const bool is_only_way =
        std::ranges::all_of(leads_, [&](std::size_t lead) { return bench_.work_of_run(lead) == HUGE_VAL; });
    const bool is_small = evidence_.tests.size() <= max_tests_in_a_small_suite;
    const std::size_t most = is_only_way ? SIZE_MAX : is_small ? max_cold_mutants_in_a_small_suite : max_cold_mutants;
    std::vector<Mutant> tried;
    for (auto next = cold_.begin(); !is_all_repaired();) {
      std::vector<KillRow> rows;
      for (; next != cold_.end() && rows.size() < cold_mutants_in_a_round && tried.size() < most; ++next) {
        const bool is_worthwhile = is_only_way || is_small || next->chance >= min_chance_to_run_cold;
        if (!is_worthwhile || std::ranges::count(tried, next->row.mutant) > 0) continue;
        tried.push_back(next->row.mutant);
        rows.emplace_back(untried_row(tried.back(), evidence_)).is_classic = next->row.is_classic;
      }
      if (rows.empty() || bench_.is_out_of_time(cold_share)) return;
      bench_.report_step(phase::matrix,
                         fmt::format("{} mutants get a process each, since no replay can show them", rows.size()));
      table_.try_cold(std::move(rows), false);
    }
  }

  void confirm_leaders() {
    const Technique& technique = technique_named("combined");
    for (int round = 0; round < max_confirmations; ++round) {
      std::vector<Mutant> leaders;
      for (const TestGroup& group : groups()) {
        const Evidence own = evidence_of_group(bench_.ingredients().code(), evidence_, group, technique);
        const CandidateFix* best = best_fix(own.lines[rank(own, technique).front().location]);
        if (best != nullptr && best->broken == 0) leaders.push_back(best->mutant);
      }
      if (!table_.confirm(leaders)) return;
    }
  }

  TestBench& bench_;
  Evidence& evidence_;
  OutcomeTable table_;
  TestList leads_;
  std::vector<Deferred> cold_;
};

}  // namespace

void seek_repairs(TestBench& bench, Evidence& evidence) { Search(bench, evidence).run(); }

}  // namespace mbfl
