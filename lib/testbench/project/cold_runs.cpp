#include "testbench/project/cold_runs.hpp"

#include <mutex>

#include "instrument/schemata.hpp"
#include "mbfl/error.hpp"

namespace mbfl::suite {
namespace {

/// `run` is null if the runner never came to the test's end.
Outcome outcome_of(const TestRun* run, const SuiteTest& test) {
  using enum Outcome::Kind;
  if (run == nullptr || run->ran_away) return {0, timeout, {}};
  return {0, run->passed ? passed : run->output == test.run.output ? same : failed, run->about.actual};
}

}  // namespace

Plan plan_for(const Baseline& baseline, const TestList& tests) {
  Plan plan = baseline.plan();
  const auto stands_alone = [&](std::size_t test) { return baseline.tests[test].can_replay(); };
  if (tests.size() == baseline.tests.size() || !std::ranges::all_of(tests, stands_alone)) return plan;
  for (const std::size_t test : tests) plan.include(baseline.tests[test].run);
  return plan;
}

TestList with_their_files(const TestList& tests, const Baseline& baseline) {
  std::set<std::string_view> files;
  for (const std::size_t test : tests) files.insert(baseline.tests[test].run.about.file);
  TestList all;
  for (std::size_t i = 0; i < baseline.tests.size(); ++i) {
    if (files.contains(baseline.tests[i].run.about.file)) all.push_back(i);
  }
  return all;
}

void run_cold(SuiteJob& job, const Baseline& baseline, const std::vector<KillRow*>& rows, const TestList& tests,
              ColdCode code) {
  const Plan plan = plan_for(baseline, tests);
  std::mutex mutex;
  job.for_each(rows.size(), [&](std::size_t i, Workspace& workspace) {
    KillRow& row = *rows[i];
    Effort effort;
    Rewrites files;
    try {
      const Mutant& mutant = row.mutant;
      const std::string name = baseline.code->modules()[baseline.code->index_of(mutant.file())].path;
      files = code == ColdCode::metered ? apply_mutant(*baseline.code, mutant)
                                        : Rewrites{{name, edited_text(mutant.file().root(), mutant.edits)}};
    } catch (const Error&) {
      std::ranges::fill(row.kills, Kill::untried);
      effort.invalid = 1;
    }
    if (!files.empty()) {
      if (code == ColdCode::metered) {
        workspace.install_instrumented(files, baseline.typescript);
      } else {
        workspace.install_plain(files);
      }
      const Log log = workspace.run(baseline.launch, plan, {3 + 3 * baseline.seconds});
      job.deadline.check();
      const std::vector<TestRun> runs = baseline.runs_in(log);
      std::map<std::string_view, const TestRun*> by_id;
      for (const TestRun& run : runs) by_id[run.id] = &run;
      for (const std::size_t test : tests) {
        effort.pairs += row.kills[test] == Kill::untried ? 1 : 0;
        row.kills[test] =
            kill_of(outcome_of(by_id[baseline.tests[test].run.id], baseline.tests[test]), baseline.tests[test]);
      }
      effort.runs = std::ssize(runs);
      effort.timeouts = log.status ? 0 : 1;
    }
    const std::lock_guard lock(mutex);
    job.effort += effort;
  });
}

}  // namespace mbfl::suite
