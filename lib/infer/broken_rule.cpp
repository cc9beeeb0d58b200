#include "infer/broken_rule.hpp"

#include "engine/node/installation.hpp"
#include "infer/inference.hpp"
#include "rank/combined.hpp"
#include "rank/ranking.hpp"
#include "report/change.hpp"

namespace mbfl::inference {
namespace {

constexpr std::size_t refuting_runs = 1500;
constexpr std::size_t more_inputs = 768;
constexpr Steps more_work = 3'000'000;

/// The function that holds the statement comes first, then those that it calls or that call it, then their callers.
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
  take([&](const Function& function) { return calls(function, own) || calls(own, function); });
  const std::vector<Function> close = near;
  take([&](const Function& function) { return std::ranges::any_of(close, [&](const Function& other) { return calls(function, other); }); });
  return near;
}

struct Breach {
  int tests = 0;
  std::size_t first = SIZE_MAX;  ///< The earliest that any test broke it, counted in conditions.
};

/// By assertion. One that the repair breaks too is no part of the fault.
std::vector<Breach> breaches_of(const Inference& inference, const Mutant* repair, Inquiry& inquiry) {
  const Checklist checklist(inference.functions(), inference.assertions());
  const auto engine = make_engine(inquiry.code, {.kind = EngineKind::node, .watch = watch_json(checklist.contracts, Watching::checks)});
  const auto session = engine->open(inquiry.setting.deadline);
  const bool has_repair = repair != nullptr && session->change(repair->file(), repair->edits);
  std::vector<Breach> breaches(inference.assertions().size());
  std::set<std::size_t> innocent;
  for (const auto& test : inquiry.suite.failing) {
    const Steps limit = inquiry.judge.limit_near(*test);
    for (std::size_t order = 0; const std::size_t condition : session->run(test->input, limit, nullptr).broken_conditions) {
      Breach& breach = breaches[checklist.assertion_of.at(condition)];
      breach = {breach.tests + 1, std::min(breach.first, order++)};
    }
    if (!has_repair) continue;
    for (const std::size_t condition : session->run_changed(test->input, limit, 0, {}).broken_conditions) innocent.insert(checklist.assertion_of.at(condition));
  }
  for (const std::size_t assertion : innocent) breaches[assertion] = {};
  return breaches;
}

std::optional<BrokenRule> rule_near(const Node& statement, const Mutant* repair, Inquiry& inquiry) {
  std::vector<Function> functions = functions_near(statement, inquiry.code);
  if (functions.empty() || !inquiry.vocabulary) return std::nullopt;
  inquiry.pool.generate(*inquiry.lexicon, more_inputs, more_work, {}, 0.9);
  const auto runs = runs_in(inquiry, false);
  Inference inference(*runs, std::move(functions), inquiry.setting.workers, inquiry.setting.deadline);
  inference.detect();
  inference.refute(std::max(refuting_runs, inquiry.pool.tests().size()));
  if (inference.assertions().empty()) return std::nullopt;

  const std::vector<Breach> breaches = breaches_of(inference, repair, inquiry);
  const int most_tests = std::ranges::max(breaches, {}, &Breach::tests).tests;
  if (most_tests == 0) return std::nullopt;
  const auto& assertions = inference.assertions();
  const Assertion& best = *std::ranges::min_element(assertions, {}, [&](const Assertion& assertion) {
    const Breach& breach = breaches[&assertion - assertions.data()];
    return std::tuple(4 * breach.tests < 3 * most_tests, assertion.sites.front().function, -breach.tests, assertion.size, breach.first);
  });
  const Function& function = inference.functions()[best.sites.front().function];
  return BrokenRule{best.text, function.name, display_name(*function.node->file), function.node->line, best.sites.front().at_exit};
}

}  // namespace

void find_broken_rule(Inquiry& inquiry, Result& result) {
  if (const std::string problem = node::Installation::find().problem; !problem.empty()) return result.notes.push_back("no rule was looked for: " + problem);
  const std::size_t top = rank(inquiry.evidence, result.technique).front().location;
  const Finding* best = best_finding(inquiry.evidence.lines[top]);
  try {
    result.broken_rule = rule_near(*inquiry.code.locations()[top].statements.front(), best != nullptr && best->checked ? &best->mutant : nullptr, inquiry);
    if (!result.broken_rule) result.notes.emplace_back("no rule that held on all passing runs is broken near the first line");
  } catch (const Interrupted&) {
    result.notes.emplace_back("there was no time left to look for a broken rule");
  }
}

}  // namespace mbfl::inference
