#include "mbfl/suite.hpp"

#include "mbfl/error.hpp"
#include "rank/tally.hpp"
#include "report/dossier.hpp"
#include "report/shard/shard_file.hpp"
#include "search/search.hpp"
#include "testbench/project/exhaustive.hpp"
#include "testbench/project/vetting.hpp"

namespace mbfl {
namespace {

using suite::Laboratory;
using suite::Project;
using suite::Survey;

Survey first_survey(Laboratory& laboratory) {
  try {
    laboratory.timeline.enter(phase::survey);
    return survey_tests(laboratory);
  } catch (const Interrupted&) {
    laboratory.give_up("the tests had been run once");
  }
}

Evidence spectrum_of(const Survey& survey, const Technique& technique) {
  std::vector<TestRecord> tests;
  for (const auto& test : survey.tests) tests.push_back(test.record);
  Evidence evidence;
  tally_spectrum(*survey.code, std::move(tests), technique, evidence);
  return evidence;
}

Dossier dossier_of(const Project& project, const Survey& survey, const Evidence& evidence, Result frame) {
  frame.engine = EngineKind::node;
  frame.runner = survey.launch.runner;
  frame.flaky_tests = survey.flaky_tests;
  frame.unranked = survey.unranked;
  Dossier dossier{*survey.code, evidence, std::move(frame), {}, survey.fingerprint};
  for (const auto& test : survey.tests) {
    if (!test.record.fails) continue;
    FailingTest& failure = dossier.failures.emplace_back(test.run.about);
    if (!failure.file.empty()) failure.file = project.from_folder(failure.file);
  }
  return dossier;
}

Result preview_of(const Project& project, const Survey& survey, const Evidence& evidence) {
  Result frame;
  frame.technique = "ochiai";
  frame.stats.tests = std::ssize(survey.tests);
  frame.stats.failing_tests = evidence.suite.failing;
  return conclude(dossier_of(project, survey, evidence, std::move(frame)));
}

}  // namespace

Result localize(const TestSuite& suite, const Options& options) {
  Laboratory laboratory(suite, options, suite::Focus::failing_tests);
  Survey survey = first_survey(laboratory);
  Evidence evidence = spectrum_of(survey, laboratory.technique);
  bool is_vetted = false;
  if (laboratory.technique.basis != Basis::coverage) {
    if (suite.on_spectrum) suite.on_spectrum(preview_of(laboratory.project, survey, evidence));
    try {
      const bool is_selective = laboratory.seeks_repairs() && !laboratory.is_thorough();
      vet_tests(laboratory, survey, is_selective ? suite::Vetting::needed_tests : suite::Vetting::all_tests);
      is_vetted = true;
      evidence = spectrum_of(survey, laboratory.technique);
      suite::ProjectBench bench(laboratory, survey);
      if (is_selective) {
        seek_repairs(bench, evidence);
      } else {
        search_exhaustively(laboratory, survey, bench, laboratory.seeks_repairs() ? Tier::remote : Tier::classic,
                            evidence);
      }
    } catch (const Interrupted&) {
      // The evidence so far counts.
    }
  }
  if (!is_vetted)
    laboratory.notes.emplace_back(
        "the tests ran once, instrumented, so a failure that is flaky or that instrumenting causes counts too");
  settle(*survey.code, evidence);
  const Dossier dossier = dossier_of(laboratory.project, survey, evidence,
                                     laboratory.finish(std::ssize(survey.tests), evidence.suite.failing));
  Result result = conclude(dossier);
  if (options.shard) result.shard_file = shard_text(dossier, *options.shard);
  if (options.details) result.details = details_of(result, dossier);
  return result;
}

}  // namespace mbfl
