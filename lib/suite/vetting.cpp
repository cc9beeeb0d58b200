#include "suite/vetting.hpp"

#include <fmt/format.h>

#include <cmath>

#include "engine/node/replies.hpp"
#include "mbfl/error.hpp"
#include "suite/diagnosis.hpp"

namespace mbfl::suite {
namespace {

constexpr int repeats = 8;
/// How often both versions are run before a difference between them is blamed on instrumenting.
constexpr int most_rounds = 5;
constexpr std::size_t most_observed_tests = 24;

/// Whether a test passed, in each run of each version.
struct History {
  std::vector<bool> plain;
  std::vector<bool> instrumented;
  bool varies_in_replays = false;

  [[nodiscard]] bool is_flaky() const { return varies_in_replays || varies(plain) || varies(instrumented); }
  [[nodiscard]] bool differs() const { return !is_flaky() && !plain.empty() && plain.front() != instrumented.front(); }

  static bool varies(const std::vector<bool>& results) {
    return std::find(results.begin(), results.end(), !results.empty() && !results.front()) != results.end();
  }
};

/// Replays that fail from some point on have only used something up. Going back and forth takes chance.
bool goes_back_and_forth(bool passed, const std::vector<bool>& repeats_passed) {
  int changes = 0;
  for (const bool again : repeats_passed) changes += std::exchange(passed, again) != again ? 1 : 0;
  return changes > 1;
}

class Vetter {
 public:
  Vetter(Laboratory& laboratory, Survey& survey)
      : laboratory_(laboratory), survey_(survey), histories_(survey.tests.size()) {
    for (std::size_t i = 0; i < survey.tests.size(); ++i) {
      index_of_[survey.tests[i].run.id] = i;
      histories_[i].instrumented.push_back(survey.tests[i].run.passed);
    }
  }

  void run() {
    retry_runaways();
    const auto [plain, probed] = run_both(probing_plan());
    survey_.seconds = plain.seconds;
    note(plain, &History::plain);
    learn_from(probed);
    // Replays may have left state behind for later tests, so the probe's results only raise a doubt.
    bool is_in_doubt = std::ranges::any_of(survey_.runs_in(probed), [&](const TestRun& run) {
      return index_of_.contains(run.id) && survey_.tests[index_of_[run.id]].run.passed != run.passed;
    });
    for (int round = 1; round < most_rounds &&
                        (std::exchange(is_in_doubt, false) || std::ranges::any_of(histories_, &History::differs));
         ++round) {
      const auto [plain_again, instrumented] = run_both(survey_.plan());
      note(plain_again, &History::plain);
      note(instrumented, &History::instrumented);
    }
    leave_out_untrusted();
  }

 private:
  /// A test that took too many steps may only be heavy.
  void retry_runaways() {
    Plan plan;
    double seconds = 0;
    for (const SuiteTest& test : survey_.tests) {
      if (!test.run.ran_away) continue;
      plan.include(test.run);
      seconds += test.run.seconds;
    }
    if (plan.only.empty()) return;
    laboratory_.for_each(1, [&](std::size_t /*task*/, Rig& rig) {
      rig.install({});
      note(rig.run(survey_.launch, plan,
                   1 + std::min(survey_.seconds, 3.0) + seconds / static_cast<double>(plan.only.size())),
           &History::plain);
    });
  }

  [[nodiscard]] Plan probing_plan() const {
    Plan plan = survey_.plan();
    plan.counters = survey_.code->statements().size();
    plan.repeats = repeats;
    for (const SuiteTest& test : survey_.tests) {
      if (plan.observed.size() < most_observed_tests && !test.run.ran_away) plan.observed.push_back(test.run.id);
    }
    return plan;
  }

  std::array<Log, 2> run_both(const Plan& plan) {
    // Nothing would stop these in plain code.
    Plan plain;
    for (const SuiteTest& test : survey_.tests) {
      if (test.run.ran_away) plain.skipped.push_back(test.run.id);
    }
    std::array<Log, 2> logs;
    laboratory_.for_each(logs.size(), [&](std::size_t version, Rig& rig) {
      rig.install(version == 0 ? Rewrites() : with_coverage(*survey_.code, !plan.observed.empty()));
      logs.at(version) = rig.run(survey_.launch, version == 0 ? plain : plan, 5 + 3 * survey_.seconds);
    });
    return logs;
  }

  void note(const Log& log, std::vector<bool> History::*version) {
    for (const TestRun& run : survey_.runs_in(log)) {
      if (index_of_.contains(run.id)) (histories_[index_of_[run.id]].*version).push_back(run.passed);
    }
  }

  void learn_from(const Log& probed) {
    survey_.observations.resize(survey_.code->node_count());
    for (const Value& event : probed.observations) node::add_observations(event, survey_.observations);
    for (const TestRun& run : probed.tests) {
      if (!index_of_.contains(run.id)) continue;
      SuiteTest& test = survey_.tests[index_of_[run.id]];
      histories_[index_of_[run.id]].varies_in_replays = goes_back_and_forth(run.passed, run.repeats_passed);
      if (std::ranges::count(run.repeats_passed, !test.run.passed) > 0) continue;
      test.run.is_stable = run.is_stable;
      test.run.seconds = run.seconds;
      test.replayed.resize(test.record.hits.size());
      // A slow passing test is not repeated here. Its first control will tell.
      for (const auto& [statement, count] : run.repeats_passed.empty() ? run.counts : run.repeat_counts) {
        if (statement < test.replayed.size()) test.replayed[statement] = true;
      }
    }
  }

  void leave_out_untrusted() {
    std::vector<SuiteTest> trusted;
    std::vector<std::string> differences;
    for (std::size_t i = 0; i < histories_.size(); ++i) {
      SuiteTest& test = survey_.tests[i];
      if (histories_[i].is_flaky()) {
        survey_.flaky_tests.push_back(test.record.name);
      } else if (histories_[i].differs()) {
        differences.push_back(test.run.passed ? fmt::format("`{}` fails only on the plain code", test.record.name)
                                              : fmt::format("`{}` fails only on instrumented code, with: {}",
                                                            test.record.name, first_line_of(test.run.about.message)));
      } else {
        trusted.push_back(std::move(test));
      }
    }
    survey_.tests = std::move(trusted);
    const bool has_failure =
        !survey_.tests.empty() && (survey_.tests.front().record.fails || !laboratory_.needs_failure);
    if (!has_failure && !differences.empty()) refuse_instrumented(differences.front());
    if (!has_failure)
      throw Error(fmt::format("no test fails every time; flaky: `{}`", fmt::join(survey_.flaky_tests, "`, `")));
    for (const std::string& difference : differences)
      laboratory_.notes.push_back("instrumenting changes a result, so that test is left out: " + difference);
  }

  Laboratory& laboratory_;
  Survey& survey_;
  std::vector<History> histories_;
  std::map<std::string, std::size_t> index_of_;
};

}  // namespace

void vet_tests(Laboratory& laboratory, Survey& survey) { Vetter(laboratory, survey).run(); }

}  // namespace mbfl::suite
