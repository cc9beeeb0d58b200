#include "testbench/generated/repair_search.hpp"

#include <cmath>
#include <set>

#include "mutate/operators.hpp"
#include "testbench/generated/checking.hpp"
#include "testbench/generated/matrix/sweep.hpp"
#include "testbench/generated/schedule.hpp"

namespace mbfl {
namespace {

/// A single fault lies on a statement that every failing test reaches, so those come first. The others still get
/// the likelier operators, for the sake of programs with several faults and of tests that fail for other reasons.
struct Pass {
  Tier tier;
  bool reached_by_all;
  Steps work;
};

constexpr std::array passes = {
    Pass{Tier::classic, true, 40'000'000}, Pass{Tier::likely, true, 30'000'000},  Pass{Tier::wide, true, 30'000'000},
    Pass{Tier::remote, true, 24'000'000},  Pass{Tier::classic, false, 6'000'000}, Pass{Tier::likely, false, 6'000'000},
    Pass{Tier::wide, false, 4'000'000},
};

/// A repair that costs this much more than the best is no rival to it.
constexpr double rival_margin = 0.7;
/// Many more can fix one small test by chance.
constexpr std::size_t most_partials = 24;

class RepairSearch {
 public:
  explicit RepairSearch(Inquiry& inquiry) : inquiry_(inquiry), setting_(inquiry.setting), checker_(inquiry) {}

  std::vector<Candidate> run(Tier widest_tier) {
    try {
      for (const Pass& pass : passes) {
        const bool is_needed = pass.reached_by_all || checker_.repairs().empty();
        if (pass.tier <= widest_tier && is_needed) run_pass(pass);
      }
    } catch (const Interrupted&) {
      record();
      throw;
    }
    record();
    return std::move(partials_);
  }

 private:
  [[nodiscard]] double cost_bound() const {
    // One test tells too little to rule out a dearer repair.
    const double margin = inquiry_.pool.tests().size() == 1 ? 3 * rival_margin : rival_margin;
    double bound = HUGE_VAL;
    for (const Mutant& repair : checker_.repairs()) bound = std::min(bound, repair.cost + margin);
    return bound;
  }

  void run_pass(const Pass& pass) {
    setting_.timeline.enter(phase::screen);
    const double bound = cost_bound();
    std::vector<const Node*> statements = inquiry_.suspects();
    std::erase_if(statements, [&](const Node* statement) {
      return (pass.reached_by_all && !inquiry_.reached_by_all_failures(*statement)) ||
             !screened_.emplace(statement, pass.tier).second;
    });
    const auto screen_statement = [&](std::size_t i, Session& session, Effort& effort) {
      return screen(session, inquiry_.purity, mutants_at(*statements[i], *inquiry_.vocabulary, pass.tier, bound),
                    inquiry_.suite, effort);
    };
    sweep(inquiry_.runner, statements.size(), Budget{pass.work, schedule::screening}, setting_.effort, screen_statement,
          [&](std::size_t /*statement*/, std::vector<Candidate> candidates) { sort_out(std::move(candidates)); });
    if (unchecked_.empty()) return;
    setting_.timeline.enter(phase::check);
    for (Mutant& refuted : checker_.admit(unchecked_)) note_partial({std::move(refuted), suite_size()});
    unchecked_.clear();
    inquiry_.choose_suite();
  }

  void sort_out(std::vector<Candidate> candidates) {
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::streak);
    std::size_t partials = 0;
    for (Candidate& candidate : candidates) {
      if (candidate.passes_all) {
        unchecked_.push_back(std::move(candidate.mutant));
      } else if (++partials <= most_partials) {
        note_partial(std::move(candidate));
      }
    }
  }

  void note_partial(Candidate candidate) {
    int& streak = inquiry_.evidence_at(*candidate.mutant.statement).streak;
    streak = std::max(streak, candidate.streak);
    partials_.push_back(std::move(candidate));
  }

  [[nodiscard]] int suite_size() const { return inquiry_.evidence.suite.failing + inquiry_.evidence.suite.passing; }

  void record() {
    const auto add = [&](const Mutant& mutant, Split tried, bool checked) {
      add_finding(inquiry_.code, {mutant, tried, tried.failing, 0, checked}, inquiry_.evidence);
    };
    for (const Mutant& repair : checker_.repairs()) add(repair, checker_.passed(), true);
    for (const Mutant& mutant : unchecked_) add(mutant, inquiry_.evidence.suite, false);
  }

  Inquiry& inquiry_;
  Setting& setting_;
  Checker checker_;
  std::set<std::pair<const Node*, Tier>> screened_;
  std::vector<Mutant> unchecked_;
  std::vector<Candidate> partials_;
};

}  // namespace

std::vector<Candidate> search_for_repairs(Inquiry& inquiry, Tier widest_tier) {
  return RepairSearch(inquiry).run(widest_tier);
}

bool has_repair(const Evidence& evidence) {
  return std::ranges::any_of(
      evidence.lines, [](const LineEvidence& line) { return std::ranges::any_of(line.findings, &Finding::checked); });
}

}  // namespace mbfl
