#include "testbench/generated/solving.hpp"

#include "rank/combined.hpp"
#include "testbench/generated/inputs/solver/explorer.hpp"
#include "testbench/generated/matrix/screen.hpp"
#include "testbench/generated/schedule.hpp"

namespace mbfl {
namespace {

constexpr std::ptrdiff_t fewest_tests = 3;
constexpr int steps_past_stall = 40;
constexpr int steps_for_a_rival = 16;
constexpr Steps most_work = 1'000'000;
/// Tracing takes about a hundred times the steps of a run.
constexpr Steps heaviest_seed = 1000;
/// In cost.
constexpr double widest_tie = 0.5;

bool can_solve(const Inquiry& inquiry) {
  const Setting& setting = inquiry.setting;
  return setting.options.solver && setting.engine.kind == EngineKind::duktape && !setting.oracle.knows_one_answer() &&
         inquiry.pool.reduced().actual.steps <= heaviest_seed && !setting.deadline.passed(schedule::start_solving) &&
         Explorer::problem(inquiry.code).empty();
}

std::vector<Value> inputs_around(const Value& seed, const Codebase& code, int steps, const Deadline& deadline,
                                 const std::function<bool(const Node&)>& is_wanted) {
  Explorer explorer(code, deadline);
  explorer.add_seed(seed);
  while (steps-- > 0 && explorer.work() < most_work && !deadline.cuts_short(schedule::solving) &&
         explorer.step(is_wanted)) {
  }
  std::vector<Value> inputs;
  for (const Explorer::Path& path : explorer.paths()) inputs.push_back(path.input);
  return inputs;
}

/// The two best repairs, if they are on different lines and nearly tied.
std::vector<const Mutant*> tied_repairs(const Evidence& evidence) {
  std::vector<const Mutant*> repairs;
  for (const LineEvidence& line : evidence.lines) {
    if (const Finding* best = best_finding(line); best != nullptr && best->checked) repairs.push_back(&best->mutant);
  }
  std::ranges::stable_sort(repairs, {}, &Mutant::cost);
  const bool is_tie =
      repairs.size() > 1 && repairs[1]->cost - repairs[0]->cost < widest_tie && repairs[0]->edits != repairs[1]->edits;
  repairs.resize(is_tie ? 2 : 0);
  return repairs;
}

}  // namespace

void solve_past_stall(Inquiry& inquiry) {
  const Tests& tests = inquiry.pool.tests();
  const auto failing = std::ranges::count_if(tests, &Test::fails);
  if (std::min(failing, std::ssize(tests) - failing) >= fewest_tests || !can_solve(inquiry)) return;
  for (const Value& input :
       inputs_around(inquiry.pool.reduced().input, inquiry.code, steps_past_stall, inquiry.setting.deadline, {}))
    inquiry.pool.adopt(input);
}

void separate_rivals(Inquiry& inquiry) {
  const std::vector<const Mutant*> rivals = tied_repairs(inquiry.evidence);
  if (rivals.empty() || !can_solve(inquiry)) return;
  const auto is_near_a_rival = [&](const Node& site) {
    return std::ranges::any_of(rivals, [&](const Mutant* rival) {
      return rival->statement->enclosing_function().line == site.enclosing_function().line;
    });
  };
  std::vector<std::vector<Value>> inputs(rivals.size());
  inquiry.setting.workers.for_each(rivals.size(), [&](std::size_t i, std::size_t /*worker*/) {
    try {
      const auto repaired = inquiry.code.edited(rivals[i]->file(), rivals[i]->edits);
      inputs[i] = inputs_around(inquiry.pool.reduced().input, *repaired, steps_for_a_rival, inquiry.setting.deadline,
                                is_near_a_rival);
    } catch (const Error&) {
      // A repair that cannot be traced yields no inputs.
    }
  });
  Tests tests;
  for (const auto& of_rival : inputs) {
    for (const Value& input : of_rival) {
      if (const auto test = inquiry.pool.adopt(input)) tests.push_back(test);
    }
  }
  for (LineEvidence& line : inquiry.evidence.lines) {
    for (Finding& finding : line.findings) {
      if (!finding.checked) continue;
      const auto refuting =
          find_counterexamples(inquiry.runner.session(0), Batch::of_one(finding.mutant), tests, inquiry.setting.effort)
              .front();
      if (!refuting) continue;
      finding.checked = false;
      ++(refuting->fails() ? finding.tried.failing : finding.tried.passing);
      finding.broken += refuting->fails() ? 0 : 1;
    }
  }
}

}  // namespace mbfl
