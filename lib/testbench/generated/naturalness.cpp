#include "testbench/generated/naturalness.hpp"

#include <cmath>
#include <set>

#include "mbfl/error.hpp"
#include "mutate/style.hpp"
#include "rank/fixes.hpp"
#include "testbench/generated/matrix/kill_matrix.hpp"
#include "testbench/generated/matrix/sweep.hpp"

namespace mbfl {
namespace {

/// Statements that the program reaches on `tests` and the repaired one does not.
std::vector<const Node*> deadened_statements(const GeneratedTests& generated, const Codebase& repaired,
                                             const Tests& tests) {
  const OracleJob& job = generated.job;
  const std::size_t count = tests.front()->hits.size();
  if (repaired.statements().size() != count) return {};
  const auto engine = make_engine(repaired, job.engine, job.deadline);
  const auto session = engine->open(job.deadline);
  std::vector<int> before(count);
  std::vector<int> after(count);
  for (const auto& test : tests) {
    Coverage coverage;
    session->run(test->input, test->limit, &coverage);
    for (std::size_t i = 0; i < count; ++i) {
      before[i] += test->hits[i] > 0 ? 1 : 0;
      after[i] += coverage.hits[i] > 0 ? 1 : 0;
    }
  }
  std::vector<const Node*> deadened;
  for (std::size_t i = 0; i < count; ++i) {
    if (before[i] >= min_tests_of_live_code && after[i] == 0) deadened.push_back(generated.code.statements()[i]);
  }
  return deadened;
}

/// Whether failing tests end at `statement`, which throws on purpose.
bool raises_the_alarm(const Node* statement, const GeneratedTests& generated) {
  return statement->is(Kind::throw_statement) &&
         generated.evidence.lines[generated.code.location_of(*statement)].at_symptom > 0.5;
}

/// Such as `const b = a;`, where neither changes.
bool is_mere_alias(const Node& statement) {
  if (!statement.is(Kind::declaration)) return false;
  const auto is_fixed = [](const Node* name) {
    return name != nullptr && name->is(Kind::identifier) && name->binding != nullptr && !name->binding->reassigned;
  };
  const Node& declarator = *statement.children.front();
  return is_fixed(declarator.find(Role::name)) && is_fixed(declarator.find(Role::value));
}

double strangeness(const GeneratedTests& generated, const Mutant& repair, const Tests& tests) {
  // People seldom give a variable a second name, unless they meant to do something to it on the way.
  constexpr double mere_alias_cost = -1.2;
  try {
    const auto repaired = generated.code.edited(repair.file(), repair.edits);
    return style_cost(repair) + (is_mere_alias(*repair.statement) ? mere_alias_cost : 0) +
           (deadened_statements(generated, *repaired, tests).empty() ? 0 : deadening_cost);
  } catch (const Error&) {
    return 0;  // A repair that we cannot study keeps its cost.
  }
}

double share_of(Kill kill, const std::vector<Kill>& kills) {
  return static_cast<double>(std::ranges::count(kills, kill)) / std::max(1.0, static_cast<double>(kills.size()));
}

/// Runs each repair of `rivals` on `tests`, and adds to its cost what `cost_of` makes of that.
void add_costs(GeneratedTests& generated, const std::vector<LineEvidence*>& rivals, const Tests& tests,
               double (*cost_of)(const std::vector<Kill>&)) {
  std::vector<Mutant*> repairs;
  for (LineEvidence* line : rivals) {
    for (CandidateFix& fix : line->fixes) repairs.push_back(&fix.mutant);
  }
  const auto measure = [&](std::size_t i, Session& session, Effort& effort) {
    return cost_of(kill_rows(session, {*repairs[i]}, tests, effort).front().kills);
  };
  sweep(generated.runner, repairs.size(), {}, generated.job.effort, measure,
        [&](std::size_t i, double cost) { repairs[i]->cost += cost; });
}

/// Failures with another symptom may have another cause, so a repair need not fix them. One that does is the likelier.
void weigh_other_failures(GeneratedTests& generated, const std::vector<LineEvidence*>& rivals) {
  constexpr std::size_t max_tests = 16;
  Tests others;
  std::ranges::copy_if(generated.pool.tests(), std::back_inserter(others),
                       [](const auto& test) { return test->is_unrelated; });
  std::ranges::stable_sort(others, {}, [](const auto& test) { return test->weight(); });
  others.resize(std::min(others.size(), max_tests));
  if (others.empty()) return;
  add_costs(generated, rivals, others,
            [](const std::vector<Kill>& kills) { return 4 * (1 - std::sqrt(share_of(Kill::fixed, kills))); });
}

/// Where the oracle says little about other inputs, a repair is the likelier the less else it changes: most of a
/// program is right.
void weigh_side_effects(GeneratedTests& generated, const std::vector<LineEvidence*>& rivals) {
  constexpr int input_count = 64;
  const Test& reported = generated.pool.reported();
  Tests unjudged;
  for (int i = 0; i < input_count; ++i) {
    Random random(mix(generated.job.options.seed, i));
    Test test = reported;
    test.input = generated.pool.vary(*generated.dictionary, random);
    test.actual = generated.runner.session(0).run(test.input, test.limit, nullptr);
    test.expected = test.actual.output;
    test.standard = Standard::same_output;
    std::ranges::fill(test.hits, 1);
    if (test.actual.ending == Ending::returned && test.actual.ruling != Ruling::failing)
      unjudged.push_back(std::make_shared<Test>(std::move(test)));
  }
  if (unjudged.empty()) return;
  add_costs(generated, rivals, unjudged,
            [](const std::vector<Kill>& kills) { return 6 * share_of(Kill::changed, kills); });
}

/// Where a function and its caller can each be repaired, the caller's edit only makes up for the function.
void weigh_callers(const GeneratedTests& generated, const std::vector<LineEvidence*>& rivals) {
  constexpr double cost_of_making_up = 1;
  std::set<const Node*> repaired;
  for (const LineEvidence* line : rivals) repaired.insert(&line->fixes.front().mutant.statement->enclosing_function());
  for (LineEvidence* line : rivals) {
    const Node& statement = *line->fixes.front().mutant.statement;
    bool calls_one = false;
    walk_own(statement, [&](const Node& node) {
      const Callable* callee = node.is(Kind::call) ? generated.ingredients->callee_of(node) : nullptr;
      calls_one |= callee != nullptr && repaired.contains(callee->node) && !callee->node->contains(statement);
    });
    for (CandidateFix& fix : line->fixes) fix.mutant.cost += calls_one ? cost_of_making_up : 0;
  }
}

}  // namespace

bool silences_the_alarm(const GeneratedTests& generated, const Mutant& repair) {
  const auto is_alarm = [&](const Node* statement) {
    return repair.statement->enclosing_function().contains(*statement) && raises_the_alarm(statement, generated);
  };
  if (std::ranges::none_of(generated.code.statements(), is_alarm)) return false;
  if (is_alarm(repair.statement)) return repair.is_deletion();
  try {
    return std::ranges::any_of(
        deadened_statements(generated, *generated.code.edited(repair.file(), repair.edits), generated.suite.all()),
        is_alarm);
  } catch (const Error&) {
    return false;
  }
}

void weigh_rival_repairs(GeneratedTests& generated) {
  std::vector<LineEvidence*> rivals;
  for (LineEvidence& line : generated.evidence.lines) {
    if (std::ranges::any_of(line.fixes, &CandidateFix::checked)) rivals.push_back(&line);
  }
  if (!generated.job.is_thorough()) weigh_callers(generated, rivals);
  // A thorough search may yet find the rivals.
  if (rivals.size() > 1 || generated.job.is_thorough()) weigh_repairs(generated, rivals);
}

void weigh_repairs(GeneratedTests& generated, const std::vector<LineEvidence*>& rivals) {
  weigh_other_failures(generated, rivals);
  if (generated.pool.tests().size() == 1 || !generated.job.oracle.contracts().empty())
    weigh_side_effects(generated, rivals);
  const Tests tests = generated.suite.all();
  generated.job.workers.for_each(rivals.size(), [&](std::size_t i, std::size_t /*worker*/) {
    const double cost = strangeness(generated, best_fix(*rivals[i])->mutant, tests) +
                        (checked_deletion(*rivals[i]) != nullptr ? dispensable_cost : 0);
    for (CandidateFix& fix : rivals[i]->fixes) fix.mutant.cost += cost;
  });
}

}  // namespace mbfl
