#include "testbench/generated/naturalness.hpp"

#include <cmath>

#include "mbfl/error.hpp"
#include "mutate/style.hpp"
#include "rank/combined.hpp"
#include "testbench/generated/matrix/kill_matrix.hpp"
#include "testbench/generated/matrix/sweep.hpp"

namespace mbfl {
namespace {

/// Statements that the program reaches on `tests` and the repaired one does not.
std::vector<const Node*> deadened_statements(const Inquiry& inquiry, const Codebase& repaired, const Tests& tests) {
  const Setting& setting = inquiry.setting;
  const std::size_t count = tests.front()->hits.size();
  if (repaired.statements().size() != count) return {};
  const auto engine = make_engine(repaired, setting.engine, setting.deadline);
  const auto session = engine->open(setting.deadline);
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
    if (before[i] >= 3 && after[i] == 0) deadened.push_back(inquiry.code.statements()[i]);
  }
  return deadened;
}

/// Whether failing tests end at `statement`, which throws on purpose.
bool raises_the_alarm(const Node* statement, const Inquiry& inquiry) {
  return statement->is(Kind::throw_statement) &&
         inquiry.evidence.lines[inquiry.code.location_of(*statement)].at_symptom > 0.5;
}

double strangeness(const Inquiry& inquiry, const Mutant& repair, const Tests& tests) {
  try {
    const auto repaired = inquiry.code.edited(repair.file(), repair.edits);
    return style_cost(repair) + (deadened_statements(inquiry, *repaired, tests).empty() ? 0 : deadening_cost);
  } catch (const Error&) {
    return 0;  // A repair that we cannot study keeps its cost.
  }
}

double share_of(Kill kill, const std::vector<Kill>& kills) {
  return static_cast<double>(std::ranges::count(kills, kill)) / std::max(1.0, static_cast<double>(kills.size()));
}

/// Runs each repair of `rivals` on `tests`, and adds to its cost what `cost_of` makes of that.
void add_costs(Inquiry& inquiry, const std::vector<LineEvidence*>& rivals, const Tests& tests,
               double (*cost_of)(const std::vector<Kill>&)) {
  std::vector<Mutant*> repairs;
  for (LineEvidence* line : rivals) {
    for (Finding& finding : line->findings) repairs.push_back(&finding.mutant);
  }
  const auto measure = [&](std::size_t i, Session& session, Effort& effort) {
    return cost_of(kill_rows(session, inquiry.purity, {*repairs[i]}, tests, effort).front().kills);
  };
  sweep(inquiry.runner, repairs.size(), {}, inquiry.setting.effort, measure,
        [&](std::size_t i, double cost) { repairs[i]->cost += cost; });
}

/// Failures with another symptom may have another cause, so a repair need not mend them. One that does is the likelier.
void weigh_other_failures(Inquiry& inquiry, const std::vector<LineEvidence*>& rivals) {
  constexpr std::size_t most_tests = 16;
  Tests others;
  std::ranges::copy_if(inquiry.pool.tests(), std::back_inserter(others),
                       [](const auto& test) { return test->is_unrelated; });
  std::ranges::stable_sort(others, {}, [](const auto& test) { return test->weight(); });
  others.resize(std::min(others.size(), most_tests));
  if (others.empty()) return;
  add_costs(inquiry, rivals, others,
            [](const std::vector<Kill>& kills) { return 4 * (1 - std::sqrt(share_of(Kill::fixed, kills))); });
}

/// Where the oracle says little about other inputs, a repair is the likelier the less else it changes: most of a
/// program is right.
void weigh_side_effects(Inquiry& inquiry, const std::vector<LineEvidence*>& rivals) {
  constexpr int input_count = 64;
  const Test& reported = inquiry.pool.reported();
  Tests unjudged;
  for (int i = 0; i < input_count; ++i) {
    Random random(mix(inquiry.setting.options.seed, i));
    Test test = reported;
    test.input = inquiry.pool.vary(*inquiry.lexicon, random);
    test.actual = inquiry.runner.session(0).run(test.input, test.limit, nullptr);
    test.expected = test.actual.output;
    test.standard = Standard::same_output;
    std::ranges::fill(test.hits, 1);
    if (test.actual.ending == Ending::returned && test.actual.ruling != Ruling::failing)
      unjudged.push_back(std::make_shared<Test>(std::move(test)));
  }
  if (unjudged.empty()) return;
  add_costs(inquiry, rivals, unjudged,
            [](const std::vector<Kill>& kills) { return 6 * share_of(Kill::changed, kills); });
}

}  // namespace

bool silences_the_alarm(const Inquiry& inquiry, const Mutant& repair) {
  const auto is_alarm = [&](const Node* statement) {
    return repair.statement->enclosing_function().contains(*statement) && raises_the_alarm(statement, inquiry);
  };
  if (std::ranges::none_of(inquiry.code.statements(), is_alarm)) return false;
  if (is_alarm(repair.statement)) return repair.is_deletion();
  try {
    return std::ranges::any_of(
        deadened_statements(inquiry, *inquiry.code.edited(repair.file(), repair.edits), inquiry.suite.all()), is_alarm);
  } catch (const Error&) {
    return false;
  }
}

void weigh_rival_repairs(Inquiry& inquiry) {
  std::vector<LineEvidence*> rivals;
  for (LineEvidence& line : inquiry.evidence.lines) {
    if (std::ranges::any_of(line.findings, &Finding::checked)) rivals.push_back(&line);
  }
  // A thorough search may yet find the rivals.
  if (rivals.size() > 1 || inquiry.setting.is_thorough()) weigh_repairs(inquiry, rivals);
}

void weigh_repairs(Inquiry& inquiry, const std::vector<LineEvidence*>& rivals) {
  weigh_other_failures(inquiry, rivals);
  if (inquiry.pool.tests().size() == 1 || !inquiry.setting.oracle.contracts().empty())
    weigh_side_effects(inquiry, rivals);
  const Tests tests = inquiry.suite.all();
  inquiry.setting.workers.for_each(rivals.size(), [&](std::size_t i, std::size_t /*worker*/) {
    const double cost = strangeness(inquiry, best_finding(*rivals[i])->mutant, tests) +
                        (checked_deletion(*rivals[i]) != nullptr ? dispensable_cost : 0);
    for (Finding& finding : rivals[i]->findings) finding.mutant.cost += cost;
  });
}

}  // namespace mbfl
