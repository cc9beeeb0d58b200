#include "testbench/generated/exhaustive.hpp"

#include "mutate/operators.hpp"
#include "testbench/generated/matrix/kill_matrix.hpp"
#include "testbench/generated/measuring.hpp"
#include "testbench/generated/naturalness.hpp"
#include "testbench/generated/repair_validator.hpp"

namespace mbfl {
namespace {

constexpr std::size_t partials_for_a_statement = 10;

struct Screened {
  std::vector<Mutant> survivors;
  std::vector<KillRow> partials;
  int streak = 0;
};

Screened screen_all(const GeneratedTests& generated, const Node& statement, Session& session, Effort& effort) {
  std::vector<Candidate> candidates;
  for (const Tier tier : all_tiers) {
    std::ranges::move(
        screen(session, mutants_at(statement, *generated.ingredients, tier), generated.suite, effort)[&statement]
            .candidates,
        std::back_inserter(candidates));
  }
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::streak);
  Screened screened;
  std::vector<Mutant> partials;
  for (auto& [mutant, streak, passes_all] : candidates) {
    if (passes_all) {
      screened.survivors.push_back(std::move(mutant));
    } else if (partials.size() < partials_for_a_statement) {
      screened.streak = std::max(screened.streak, streak);
      partials.push_back(std::move(mutant));
    }
  }
  screened.partials = kill_rows(session, partials, generated.suite.all(), effort);
  return screened;
}

void check_alone(GeneratedTests& generated, const std::vector<Mutant>& survivors) {
  generated.without_trace([&] {
    RepairValidator validator(generated);
    validator.admit(survivors);
    LineEvidence line;
    std::ranges::move(validator.repairs(), std::back_inserter(line.fixes));
    if (!line.fixes.empty()) weigh_repairs(generated, {&line});
    for (CandidateFix& fix : line.fixes) add_fix(generated.code, std::move(fix), generated.evidence);
  });
}

}  // namespace

void search_exhaustively(GeneratedTests& generated, const std::vector<const Node*>& statements) {
  std::vector<const Node*> unrepaired = statements;
  std::erase_if(unrepaired, [&](const Node* statement) {
    return std::ranges::any_of(generated.evidence_at(*statement).fixes, &CandidateFix::checked);
  });
  measure_kills(generated, statements, {});
  measure_switches(generated, statements, {});

  generated.job.timeline.enter(phase::screen);
  std::vector<std::vector<Mutant>> survivors;
  const auto screen_statement = [&](std::size_t i, Session& session, Effort& effort) {
    return screen_all(generated, *unrepaired[i], session, effort);
  };
  sweep(generated.runner, unrepaired.size(), {}, generated.job.effort, screen_statement,
        [&](std::size_t i, Screened screened) {
          int& streak = generated.evidence_at(*unrepaired[i]).streak;
          streak = std::max(streak, screened.streak);
          note_rows(generated, std::move(screened.partials));
          if (!screened.survivors.empty()) survivors.push_back(std::move(screened.survivors));
        });

  generated.job.timeline.enter(phase::check);
  for (const std::vector<Mutant>& of_statement : survivors) check_alone(generated, of_statement);
}

}  // namespace mbfl
