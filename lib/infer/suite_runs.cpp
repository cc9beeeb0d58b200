#include <numeric>

#include "infer/runs.hpp"
#include "testbench/project/replaying.hpp"
#include "testbench/project/schemata.hpp"
#include "testbench/project/vetting.hpp"

namespace mbfl::inference {
namespace {

using namespace suite;

constexpr int replays_for_a_mutant = 8;

Survey passing_tests_of(Laboratory& laboratory) {
  Survey survey = survey_tests(laboratory);
  if (!survey.has_runner()) throw Error("infer needs a suite with a test runner that mbfl knows");
  vet_tests(laboratory, survey, Vetting::all_tests);
  std::erase_if(survey.tests, [](const SuiteTest& test) { return !test.run.passed; });
  return survey;
}

class SuiteRuns final : public Runs {
 public:
  explicit SuiteRuns(Laboratory& laboratory)
      : laboratory_(laboratory),
        survey_(passing_tests_of(laboratory)),
        vocabulary_(*survey_.code, survey_.observations) {
    laboratory.notes.emplace_back(
        "a suite gives no fresh inputs to refute conditions with, so some may hold only for its tests");
  }

  [[nodiscard]] const Codebase& code() const override { return *survey_.code; }
  [[nodiscard]] const Vocabulary& vocabulary() const override { return vocabulary_; }
  [[nodiscard]] bool reaches(const Node& statement) const override {
    return std::ranges::any_of(survey_.tests, [&](const SuiteTest& test) { return test.record.reaches(statement); });
  }

  std::vector<std::string> record(const std::vector<Contract>& functions) override {
    std::vector<std::string> calls;
    for (TestRun& run : run_watched(functions, Watching::records))
      std::ranges::move(run.calls, std::back_inserter(calls));
    return calls;
  }

  Broken refute(const std::vector<Contract>& contracts, std::size_t /*runs*/) override {
    Broken broken;
    for (const TestRun& run : run_watched(contracts, Watching::checks))
      broken.insert(run.broken_conditions.begin(), run.broken_conditions.end());
    return broken;
  }

  std::vector<std::optional<Broken>> try_mutants(const std::vector<Contract>& contracts,
                                                 const std::vector<Mutant>& mutants) override {
    survey_.watch = watch_json(contracts, Watching::checks);
    std::vector<KillRow> rows;
    for (const Mutant& mutant : mutants) {
      KillRow& row = rows.emplace_back(new_row(mutant, survey_, laboratory_.effort));
      for (int taken = 0; Kill & kill : row.kills) {
        if (kill == Kill::untried &&
            (!can_replay(mutant, survey_.tests[&kill - row.kills.data()]) || ++taken > replays_for_a_mutant))
          kill = Kill::none;
      }
    }
    TestList all(survey_.tests.size());
    std::iota(all.begin(), all.end(), 0);
    std::vector<std::optional<Broken>> broken(rows.size());
    replay(laboratory_, survey_, pointers_to(rows), all,
           {.on_outcome = [&](const KillRow& row, const Outcome& outcome) {
             auto& own = broken[&row - rows.data()];
             (own ? *own : own.emplace()).insert(outcome.broken_conditions.begin(), outcome.broken_conditions.end());
           }});
    return broken;
  }

 private:
  /// The runs of the tests that pass.
  std::vector<TestRun> run_watched(const std::vector<Contract>& contracts, Watching how) {
    survey_.watch = watch_json(contracts, how);
    Log log;
    laboratory_.for_each(1, [&](std::size_t /*task*/, Rig& rig) {
      rig.install_instrumented(place_mutants(survey_, {}).files, survey_.typescript);
      log = rig.run(survey_.launch, survey_.plan(), {10 + 5 * survey_.seconds});
    });
    std::erase_if(log.tests, [](const TestRun& run) { return !run.passed; });
    return std::move(log.tests);
  }

  Laboratory& laboratory_;
  Survey survey_;
  Vocabulary vocabulary_;
};

}  // namespace

std::unique_ptr<Runs> runs_in(Laboratory& laboratory) { return std::make_unique<SuiteRuns>(laboratory); }

}  // namespace mbfl::inference
