#include "testbench/generated/exhaustive.hpp"

#include "mutate/operators.hpp"
#include "testbench/generated/checking.hpp"
#include "testbench/generated/matrix/kill_matrix.hpp"
#include "testbench/generated/measuring.hpp"
#include "testbench/generated/naturalness.hpp"

namespace mbfl {
namespace {

constexpr std::size_t partials_for_a_statement = 10;

struct Screened {
  std::vector<Mutant> survivors;
  std::vector<KillRow> partials;
  int streak = 0;
};

Screened screen_all(const Inquiry& inquiry, const Node& statement, Session& session, Effort& effort) {
  std::vector<Candidate> candidates;
  for (const Tier tier : all_tiers) {
    std::ranges::move(
        screen(session, inquiry.purity, mutants_at(statement, *inquiry.vocabulary, tier), inquiry.suite, effort),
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
  screened.partials = kill_rows(session, inquiry.purity, partials, inquiry.suite.all(), effort);
  return screened;
}

void check_alone(Inquiry& inquiry, const std::vector<Mutant>& survivors) {
  inquiry.without_trace([&] {
    Checker checker(inquiry);
    checker.admit(survivors);
    LineEvidence line;
    for (const Mutant& repair : checker.repairs())
      line.findings.push_back({repair, checker.passed(), checker.passed().failing, 0, true});
    if (!line.findings.empty()) weigh_repairs(inquiry, {&line});
    for (Finding& finding : line.findings) add_finding(inquiry.code, std::move(finding), inquiry.evidence);
  });
}

}  // namespace

void search_exhaustively(Inquiry& inquiry, const std::vector<const Node*>& statements) {
  std::vector<const Node*> unrepaired = statements;
  std::erase_if(unrepaired, [&](const Node* statement) {
    return std::ranges::any_of(inquiry.evidence_at(*statement).findings, &Finding::checked);
  });
  measure_kills(inquiry, statements, {});
  measure_switches(inquiry, statements, {});

  inquiry.setting.timeline.enter(phase::screen);
  std::vector<std::vector<Mutant>> survivors;
  const auto screen_statement = [&](std::size_t i, Session& session, Effort& effort) {
    return screen_all(inquiry, *unrepaired[i], session, effort);
  };
  sweep(inquiry.runner, unrepaired.size(), {}, inquiry.setting.effort, screen_statement,
        [&](std::size_t i, Screened screened) {
          int& streak = inquiry.evidence_at(*unrepaired[i]).streak;
          streak = std::max(streak, screened.streak);
          note_rows(inquiry, std::move(screened.partials));
          if (!screened.survivors.empty()) survivors.push_back(std::move(screened.survivors));
        });

  inquiry.setting.timeline.enter(phase::check);
  for (const std::vector<Mutant>& of_statement : survivors) check_alone(inquiry, of_statement);
}

}  // namespace mbfl
