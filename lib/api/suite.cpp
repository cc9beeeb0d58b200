#include "mbfl/suite.hpp"

#include "mbfl/error.hpp"
#include "rank/tally.hpp"
#include "report/ranking_input.hpp"
#include "report/shard/shard_file.hpp"
#include "search/search.hpp"
#include "testbench/project/exhaustive.hpp"
#include "testbench/project/flakiness_check.hpp"

namespace mbfl {
namespace {

using suite::Baseline;
using suite::Project;
using suite::SuiteJob;

Baseline first_baseline(SuiteJob& job) {
  try {
    job.timeline.enter(phase::baseline);
    return record_baseline(job);
  } catch (const Interrupted&) {
    job.give_up("the tests had been run once");
  }
}

Evidence spectrum_of(const Baseline& baseline, const Technique& technique) {
  std::vector<TestRecord> tests;
  for (const auto& test : baseline.tests) tests.push_back(test.record);
  Evidence evidence;
  tally_spectrum(*baseline.code, std::move(tests), technique, evidence);
  return evidence;
}

RankingInput ranking_input_of(const Project& project, const Baseline& baseline, const Evidence& evidence,
                              Result frame) {
  frame.engine = EngineKind::node;
  frame.runner = baseline.launch.runner;
  frame.flaky_tests = baseline.flaky_tests;
  frame.unranked = baseline.unranked;
  RankingInput ranking_input{*baseline.code, evidence, std::move(frame), {}, baseline.fingerprint};
  for (const auto& test : baseline.tests) {
    if (!test.record.fails) continue;
    FailingTest& failure = ranking_input.failures.emplace_back(test.run.about);
    if (!failure.file.empty()) failure.file = project.from_folder(failure.file);
  }
  return ranking_input;
}

Result preview_of(const Project& project, const Baseline& baseline, const Evidence& evidence) {
  Result frame;
  frame.technique = "ochiai";
  frame.stats.tests = std::ssize(baseline.tests);
  frame.stats.failing_tests = evidence.suite.failing;
  return conclude(ranking_input_of(project, baseline, evidence, std::move(frame)));
}

}  // namespace

Result localize(const TestSuite& suite, const Options& options) {
  SuiteJob job(suite, options, suite::Focus::failing_tests);
  Baseline baseline = first_baseline(job);
  Evidence evidence = spectrum_of(baseline, job.technique);
  bool is_checked = false;
  if (job.technique.basis != Basis::coverage) {
    if (suite.on_spectrum) suite.on_spectrum(preview_of(job.project, baseline, evidence));
    try {
      const bool is_selective = job.seeks_repairs() && !job.is_thorough();
      check_flakiness(job, baseline, is_selective ? suite::CheckedTests::needed_tests : suite::CheckedTests::all_tests);
      is_checked = true;
      evidence = spectrum_of(baseline, job.technique);
      suite::ProjectBench bench(job, baseline);
      if (is_selective) {
        seek_repairs(bench, evidence);
      } else {
        search_exhaustively(job, baseline, bench, job.seeks_repairs() ? Tier::remote : Tier::classic, evidence);
      }
    } catch (const Interrupted&) {
      // The evidence so far counts.
    }
  }
  if (!is_checked)
    job.notes.emplace_back(
        "the tests ran once, instrumented, so a failure that is flaky or that instrumenting causes counts too");
  settle(*baseline.code, evidence);
  const RankingInput ranking_input =
      ranking_input_of(job.project, baseline, evidence, job.finish(std::ssize(baseline.tests), evidence.suite.failing));
  Result result = conclude(ranking_input);
  if (options.shard) result.shard_file = shard_text(ranking_input, *options.shard);
  if (options.details) result.details = details_of(result, ranking_input);
  return result;
}

}  // namespace mbfl
