#include "testbench/project/edited_runs.hpp"

#include "mbfl/error.hpp"
#include "mutate/style.hpp"

namespace mbfl::suite {
namespace {

/// Enough to tell whether the lead fails in one way every time.
constexpr int repeats_of_the_lead = 2;
/// In runs of a light test.
constexpr double max_work_for_deadening = 500;

/// Null if its statements are no longer those of `code`.
std::unique_ptr<Codebase> edited_alike(const Codebase& code, const Mutant& edit) {
  try {
    std::unique_ptr<Codebase> edited = code.edited(edit.file(), edit.edits);
    return edited->statements().size() == code.statements().size() ? std::move(edited) : nullptr;
  } catch (const Error&) {
    return nullptr;
  }
}

Log run_with_coverage(const Codebase& code, Plan plan, SuiteJob& job, const Baseline& baseline) {
  plan.counters = code.statements().size();
  Log log = baseline.run_covered(code, plan, job.first_workspace());
  job.deadline.check();
  job.effort.runs += std::ssize(log.tests);
  return log;
}

/// `test` as it has now run. What ran before it is taken to be the same.
SuiteTest rerun(SuiteTest test, const TestRun& run) {
  const std::size_t turn = test.run.turn;
  const std::size_t scope = test.run.scope;
  test.run = run;
  test.run.turn = turn;
  test.run.scope = scope;
  test.record.thrown_at = -1;
  test.record.failure = {};
  test.record.regression = -1;
  test.replays_fail_alike = false;
  for (std::uint32_t i = 0; i < test.record.hits.size(); ++i) {
    test.record.hits[i] = run.counts.contains(i) ? reached_in_test : test.outside[i] ? reached_before_test : 0;
    test.replayed[i] = run.repeat_counts.contains(i);
  }
  return test;
}

}  // namespace

std::optional<Baseline> baseline_after(const Mutant& edit, std::size_t lead, SuiteJob& job, const Baseline& baseline) {
  Baseline after{.launch = baseline.launch,
                 .code = edited_alike(*baseline.code, edit),
                 .limit = baseline.limit,
                 .seconds = baseline.seconds,
                 .test_ids = baseline.test_ids,
                 .typescript = baseline.typescript};
  const SuiteTest& before = baseline.tests[lead];
  if (!after.code || !before.can_replay()) return std::nullopt;
  Plan plan = after.plan();
  plan.include(before.run);
  plan.observed = {before.run.id};
  plan.repeats = repeats_of_the_lead;
  const Log log = run_with_coverage(*after.code, std::move(plan), job, after);
  const auto run = std::ranges::find(log.tests, before.run.id, &TestRun::id);
  if (run == log.tests.end() || run->passed || run->ran_away || !run->is_stable) return std::nullopt;

  after.add_observations(log);
  after.tests.push_back(rerun(before, *run));
  std::ranges::copy_if(baseline.tests, std::back_inserter(after.tests),
                       [](const SuiteTest& test) { return test.run.passed; });
  return after;
}

bool deadens_code(const Mutant& edit, SuiteJob& job, const Baseline& baseline) {
  const std::size_t count = baseline.code->statements().size();
  Plan plan = baseline.plan();
  double work = 0;
  std::vector<int> reaching_before(count);
  std::vector<bool> is_reached(count);
  for (const SuiteTest& test : baseline.tests) {
    const bool is_affected = is_reached_by(edit, test.record.hits);
    if (is_affected) plan.include(test.run);
    work += is_affected ? test.work_of_run() : 0;
    for (std::size_t i = 0; i < count; ++i) {
      reaching_before[i] += test.record.hits[i] == reached_in_test ? 1 : 0;
      is_reached[i] = is_reached[i] || test.outside[i] || (!is_affected && test.record.hits[i] > 0);
    }
  }
  const auto is_deadened = [&] {
    for (std::size_t i = 0; i < count; ++i) {
      if (reaching_before[i] >= min_tests_of_live_code && !is_reached[i]) return true;
    }
    return false;
  };
  const auto edited = work <= max_work_for_deadening && is_deadened() ? edited_alike(*baseline.code, edit) : nullptr;
  if (!edited) return false;
  const Log log = run_with_coverage(*edited, plan, job, baseline);
  for (const TestRun& run : log.tests) {
    for (const auto& [statement, times] : run.counts) {
      if (statement < count) is_reached[statement] = true;
    }
  }
  return log.tests.size() >= plan.only.size() && is_deadened();
}

}  // namespace mbfl::suite
