#include "infer/broken_rule.hpp"

#include "infer/inference.hpp"
#include "infer/masking.hpp"
#include "rank/combined.hpp"
#include "rank/ranking.hpp"

namespace mbfl::inference {
namespace {

constexpr std::size_t refuting_runs = 1500;
constexpr std::size_t more_inputs = 768;
constexpr Steps more_work = 3'000'000;

/// The function that holds the statement comes first, then its callers and theirs, then those that it calls.
std::vector<Function> functions_near(const Node& statement, const Codebase& code) {
  std::vector<Function> others = functions_of(code);
  std::vector<Function> near;
  const auto take = [&](const auto& is_near) {
    const auto rest = std::stable_partition(others.begin(), others.end(), is_near);
    near.insert(near.end(), others.begin(), rest);
    others.erase(others.begin(), rest);
  };
  take([&](const Function& function) { return function.node->contains(statement); });
  std::ranges::reverse(near);
  if (near.empty()) return near;
  const Function own = near.front();
  const auto calls_a_near_one = [&](const Function& function) {
    return std::ranges::any_of(near, [&](const Function& other) { return calls(function, other); });
  };
  take(calls_a_near_one);
  take(calls_a_near_one);
  take([&](const Function& function) { return calls(own, function); });
  return near;
}

/// By assertion, how many of the suite's failing tests and of all the passing ones break it.
std::vector<Split> breaches_of(const Inference& inference, Inquiry& inquiry) {
  const Checklist checklist(inference.functions(), inference.assertions());
  const auto engine =
      make_engine(inquiry.code, {.kind = EngineKind::node, .watch = watch_json(checklist.contracts, Watching::checks)});
  const auto session = engine->open(inquiry.setting.deadline);
  Tests tests = inquiry.suite.failing;
  std::ranges::copy_if(inquiry.pool.tests(), std::back_inserter(tests),
                       [](const auto& test) { return !test->fails(); });
  std::vector<Split> breaches(inference.assertions().size());
  for (const auto& test : tests) {
    const Run run = session->run(test->input, inquiry.judge.limit_near(*test), nullptr);
    for (const std::size_t assertion : checklist.assertions_of(run.broken_conditions))
      ++(test->fails() ? breaches[assertion].failing : breaches[assertion].passing);
  }
  return breaches;
}

/// A run can pass and still go wrong inside, and so hide the very rule that matters. A repaired program cannot.
std::optional<BrokenRule> rule_near(const Node& statement, const Mutant* repair, Inquiry& inquiry) {
  std::vector<Function> functions = functions_near(statement, inquiry.code);
  if (functions.empty() || !inquiry.vocabulary) return std::nullopt;
  inquiry.pool.generate(*inquiry.lexicon, more_inputs, more_work, std::array{statement.statement_index}, 0.9);
  const auto repaired = repair != nullptr ? inquiry.code.edited(repair->file(), repair->edits) : nullptr;
  const auto runs = runs_around(statement, repaired ? *repaired : inquiry.code, inquiry);
  Inference inference(*runs, std::move(functions), inquiry.setting.workers, inquiry.setting.deadline);
  inference.detect();
  inference.refute(std::max(refuting_runs, inquiry.pool.tests().size()));
  if (inference.assertions().empty()) return std::nullopt;

  const std::vector<Split> breaches = breaches_of(inference, inquiry);
  const int most_tests = std::ranges::max(breaches, {}, &Split::failing).failing;
  if (most_tests == 0) return std::nullopt;
  const auto& assertions = inference.assertions();
  const auto breach_of = [&](const Assertion& assertion) { return breaches[&assertion - assertions.data()]; };
  const Assertion& best = *std::ranges::min_element(assertions, {}, [&](const Assertion& assertion) {
    const auto [failing, passing] = breach_of(assertion);
    const bool is_rare = 2 * failing < most_tests;
    return std::tuple(is_rare, assertion.sites.front().function, passing != 0, -failing, assertion.size);
  });
  const Function& function = inference.functions()[best.sites.front().function];
  return BrokenRule{unmasked(best.text),
                    function.name,
                    display_name(*function.node->file),
                    function.node->line,
                    best.sites.front().at_exit,
                    breach_of(best).passing > 0};
}

}  // namespace

void find_broken_rule(Inquiry& inquiry, Result& result) {
  if (const std::string problem = problem_with_node(); !problem.empty())
    return result.notes.push_back("no rule was looked for: " + problem);
  const std::size_t top = rank(inquiry.evidence, inquiry.setting.technique).front().location;
  const Finding* best = best_finding(inquiry.evidence.lines[top]);
  try {
    result.broken_rule = rule_near(*inquiry.code.locations()[top].statements.front(),
                                   best != nullptr && best->checked ? &best->mutant : nullptr, inquiry);
    if (!result.broken_rule)
      result.notes.emplace_back("no rule that held on all passing runs is broken near the first line");
  } catch (const Interrupted&) {
    result.notes.emplace_back("there was no time left to look for a broken rule");
  }
}

}  // namespace mbfl::inference
