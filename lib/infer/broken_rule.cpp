#include "infer/broken_rule.hpp"

#include "infer/inference.hpp"
#include "infer/masking.hpp"
#include "rank/fixes.hpp"
#include "rank/ranking.hpp"

namespace mbfl::inference {
namespace {

/// A rule that is shown as broken must first have stood many runs.
constexpr std::size_t refuting_runs = 1500;
/// The tests so far may seldom reach the statement, so more are aimed at it.
constexpr std::size_t more_inputs = 768;
constexpr Steps more_work = 3'000'000;
/// The rest of the time is for inferring the rule.
constexpr double time_for_more_inputs = 0.9;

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
std::vector<TestCounts> breaches_of(const Inference& inference, GeneratedTests& generated) {
  const Checklist checklist(inference.functions(), inference.assertions());
  const auto engine = make_engine(
      generated.code, {.kind = EngineKind::node, .watch = watch_json(checklist.contracts, Watching::checks)});
  const auto session = engine->open(generated.job.deadline);
  Tests tests = generated.suite.failing;
  std::ranges::copy_if(generated.pool.tests(), std::back_inserter(tests),
                       [](const auto& test) { return !test->fails(); });
  std::vector<TestCounts> breaches(inference.assertions().size());
  for (const auto& test : tests) {
    const Run run = session->run(test->input, generated.labeler.limit_near(*test), nullptr);
    for (const std::size_t assertion : checklist.assertions_of(run.broken_conditions))
      ++(test->fails() ? breaches[assertion].failing : breaches[assertion].passing);
  }
  return breaches;
}

/// A run can pass and still go wrong inside, and so hide the very rule that matters. A repaired program cannot.
std::optional<BrokenRule> rule_near(const Node& statement, const Mutant* repair, GeneratedTests& generated) {
  std::vector<Function> functions = functions_near(statement, generated.code);
  if (functions.empty() || !generated.ingredients) return std::nullopt;
  generated.pool.generate(*generated.dictionary, more_inputs, more_work, std::array{statement.statement_index},
                          time_for_more_inputs);
  const auto repaired = repair != nullptr ? generated.code.edited(repair->file(), repair->edits) : nullptr;
  const auto runs = runs_around(statement, repaired ? *repaired : generated.code, generated);
  Inference inference(*runs, std::move(functions), generated.job.workers, generated.job.deadline);
  inference.detect();
  inference.refute(std::max(refuting_runs, generated.pool.tests().size()));
  if (inference.assertions().empty()) return std::nullopt;

  const std::vector<TestCounts> breaches = breaches_of(inference, generated);
  const int max_tests = std::ranges::max(breaches, {}, &TestCounts::failing).failing;
  if (max_tests == 0) return std::nullopt;
  const auto& assertions = inference.assertions();
  const auto breach_of = [&](const Assertion& assertion) { return breaches[&assertion - assertions.data()]; };
  const Assertion& best = *std::ranges::min_element(assertions, {}, [&](const Assertion& assertion) {
    const auto [failing, passing] = breach_of(assertion);
    const bool is_rare = 2 * failing < max_tests;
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

void find_broken_rule(GeneratedTests& generated, Result& result) {
  if (const std::string problem = problem_with_node(); !problem.empty())
    return result.notes.push_back("no rule was looked for: " + problem);
  const std::size_t top = rank(generated.evidence, generated.job.technique).front().location;
  const CandidateFix* best = best_fix(generated.evidence.lines[top]);
  try {
    result.broken_rule = rule_near(*generated.code.locations()[top].statements.front(),
                                   best != nullptr && best->checked ? &best->mutant : nullptr, generated);
    if (!result.broken_rule)
      result.notes.emplace_back("no rule that held on all passing runs is broken near the first line");
  } catch (const Interrupted&) {
    result.notes.emplace_back("there was no time left to look for a broken rule");
  }
}

}  // namespace mbfl::inference
