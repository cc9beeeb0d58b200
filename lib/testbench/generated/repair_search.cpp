#include "testbench/generated/repair_search.hpp"

#include <cmath>
#include <set>

#include "mutate/operators.hpp"
#include "testbench/generated/matrix/sweep.hpp"
#include "testbench/generated/repair_validator.hpp"
#include "testbench/generated/time_shares.hpp"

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
constexpr std::size_t max_partials = 24;

class RepairSearch {
 public:
  explicit RepairSearch(GeneratedTests& generated)
      : generated_(generated), job_(generated.job), validator_(generated) {}

  std::vector<Candidate> run(Tier widest_tier) {
    try {
      for (const Pass& pass : passes) {
        const bool is_needed = pass.reached_by_all || validator_.repairs().empty();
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
    // One test tells too little to rule out a more expensive repair.
    const double margin = generated_.pool.tests().size() == 1 ? 3 * rival_margin : rival_margin;
    double bound = HUGE_VAL;
    for (const Mutant& repair : validator_.repairs()) bound = std::min(bound, repair.cost + margin);
    return bound;
  }

  void run_pass(const Pass& pass) {
    job_.timeline.enter(phase::screen);
    const double bound = cost_bound();
    std::vector<const Node*> statements = generated_.suspects();
    std::erase_if(statements, [&](const Node* statement) {
      return (pass.reached_by_all && !generated_.reached_by_all_failures(*statement)) ||
             !screened_.emplace(statement, pass.tier).second;
    });
    const auto screen_statement = [&](std::size_t i, Session& session, Effort& effort) {
      return screen(session, generated_.purity, mutants_at(*statements[i], *generated_.ingredients, pass.tier, bound),
                    generated_.suite, effort);
    };
    sweep(generated_.runner, statements.size(), Budget{pass.work, share_of_time::screening}, job_.effort,
          screen_statement,
          [&](std::size_t /*statement*/, std::vector<Candidate> candidates) { sort_out(std::move(candidates)); });
    if (unchecked_.empty()) return;
    job_.timeline.enter(phase::check);
    for (Mutant& refuted : validator_.admit(unchecked_)) note_partial({std::move(refuted), suite_size()});
    unchecked_.clear();
    generated_.choose_suite();
  }

  void sort_out(std::vector<Candidate> candidates) {
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::streak);
    std::size_t partials = 0;
    for (Candidate& candidate : candidates) {
      if (candidate.passes_all) {
        unchecked_.push_back(std::move(candidate.mutant));
      } else if (++partials <= max_partials) {
        note_partial(std::move(candidate));
      }
    }
  }

  void note_partial(Candidate candidate) {
    int& streak = generated_.evidence_at(*candidate.mutant.statement).streak;
    streak = std::max(streak, candidate.streak);
    partials_.push_back(std::move(candidate));
  }

  [[nodiscard]] int suite_size() const { return generated_.evidence.suite.failing + generated_.evidence.suite.passing; }

  void record() {
    const auto add = [&](const Mutant& mutant, TestCounts tried, bool checked) {
      add_fix(generated_.code, {mutant, tried, tried.failing, 0, checked}, generated_.evidence);
    };
    for (const Mutant& repair : validator_.repairs()) add(repair, validator_.passed(), true);
    for (const Mutant& mutant : unchecked_) add(mutant, generated_.evidence.suite, false);
  }

  GeneratedTests& generated_;
  OracleJob& job_;
  RepairValidator validator_;
  std::set<std::pair<const Node*, Tier>> screened_;
  std::vector<Mutant> unchecked_;
  std::vector<Candidate> partials_;
};

}  // namespace

std::vector<Candidate> search_for_repairs(GeneratedTests& generated, Tier widest_tier) {
  return RepairSearch(generated).run(widest_tier);
}

bool has_repair(const Evidence& evidence) {
  return std::ranges::any_of(
      evidence.lines, [](const LineEvidence& line) { return std::ranges::any_of(line.fixes, &CandidateFix::checked); });
}

}  // namespace mbfl
