#include "mbfl/suite.hpp"

#include "mbfl/error.hpp"
#include "rank/ranking.hpp"
#include "rank/tally.hpp"
#include "report/dossier.hpp"
#include "search/sharing.hpp"
#include "shard/shard_file.hpp"
#include "suite/search.hpp"
#include "suite/vetting.hpp"

namespace mbfl {
namespace {

using suite::Laboratory;
using suite::Survey;

Survey first_survey(Laboratory& laboratory) {
  try {
    laboratory.timeline.enter(phase::survey);
    return survey_tests(laboratory);
  } catch (const Interrupted&) {
    if (laboratory.deadline.cancelled()) throw Cancelled();
    throw Error("the time limit passed before the tests had been run once; raise --time-limit");
  }
}

Evidence spectrum_of(const Survey& survey, Technique technique) {
  std::vector<TestRecord> tests;
  for (const auto& test : survey.tests) tests.push_back(test.record);
  Evidence evidence;
  tally_spectrum(*survey.code, std::move(tests), technique, evidence);
  return evidence;
}

Dossier dossier_of(const Survey& survey, const Evidence& evidence, Technique technique, const Laboratory& laboratory) {
  Dossier dossier{*survey.code, evidence, {}, {}, survey.fingerprint};
  dossier.frame.technique = technique;
  dossier.frame.completion = laboratory.timeline.completion();
  dossier.frame.engine = EngineKind::node;
  dossier.frame.stats.tests = std::ssize(survey.tests);
  dossier.frame.stats.failing_tests = evidence.suite.failing;
  dossier.frame.notes = survey.notes;
  dossier.frame.runner = survey.launch.runner;
  dossier.frame.flaky_tests = survey.flaky_tests;
  for (const auto& test : survey.tests) {
    if (test.record.fails) dossier.failures.push_back(test.run.about);
  }
  return dossier;
}

}  // namespace

Result localize(const TestSuite& suite, const Options& options) {
  require_valid_shard(options);
  Laboratory laboratory(suite, options);
  Survey survey = first_survey(laboratory);
  Evidence evidence = spectrum_of(survey, options.technique);
  bool is_vetted = false;
  if (options.technique == Technique::combined || needs_kill_matrix(options.technique)) {
    if (suite.on_spectrum) suite.on_spectrum(conclude(dossier_of(survey, evidence, Technique::ochiai, laboratory)));
    try {
      vet_tests(laboratory, survey);
      is_vetted = true;
      evidence = spectrum_of(survey, options.technique);
      search_mutants(laboratory, survey, evidence);
    } catch (const Interrupted&) {
      // The evidence so far counts.
    }
  }
  if (!is_vetted)
    survey.notes.emplace_back(
        "the tests ran once, instrumented, so a failure that is flaky or that instrumenting causes counts too");
  settle(*survey.code, evidence);

  Dossier dossier = dossier_of(survey, evidence, options.technique, laboratory);
  dossier.frame.stats = laboratory.timeline.finish(laboratory.effort, std::ssize(survey.tests), evidence.suite.failing);
  Result result = conclude(dossier);
  if (options.shard) result.shard = shard_text(dossier, *options.shard);
  if (options.details) result.details = details_of(result, dossier);
  return result;
}

}  // namespace mbfl
