// A replayer that answers from a function, with a clock that only runs advance.
#pragma once

#include <cmath>
#include <numeric>

#include "mbfl/program.hpp"
#include "rank/tally.hpp"
#include "search/search.hpp"
#include "testbench/project/project_bench.hpp"

namespace mbfl::test {

using suite::Route;
using suite::Screening;
using suite::Wanted;

struct RecordedTest {
  bool fails = false;
  std::vector<int> lines;  ///< Those that it reaches.
  bool can_replay = true;
};

class RecordedReplayer final : public suite::Replayer, public Monitor {
 public:
  using Recording = std::function<Kill(const Mutant& mutant, std::size_t test)>;

  /// The failing tests come first.
  RecordedReplayer(const std::string& source, std::vector<RecordedTest> tests, Recording recording)
      : program_(Program::from_source(source)),
        ingredients_(codebase_of(program_), Observations(codebase_of(program_).node_count())),
        tests_(std::move(tests)),
        recording_(std::move(recording)) {
    std::vector<TestRecord> records;
    for (const RecordedTest& test : tests_) {
      TestRecord& record = records.emplace_back(TestRecord{std::to_string(records.size()), test.fails, {}});
      for (const Node* statement : ingredients_.code().statements())
        record.hits.push_back(std::ranges::count(test.lines, statement->line) > 0 ? reached_in_test : 0);
    }
    tally_spectrum(ingredients_.code(), std::move(records), technique_named("combined"), evidence);
  }

  [[nodiscard]] const Ingredients& ingredients() const override { return ingredients_; }
  [[nodiscard]] bool is_small_suite() const override { return tests_.size() <= 64; }
  [[nodiscard]] Work work_of_run(std::size_t /*test*/) const override { return 1; }
  [[nodiscard]] int times_run(const Node& /*statement*/, std::size_t /*failing_test*/) const override { return 1; }

  Route open_screen(std::size_t test, std::span<const Node* const> /*statements*/) override {
    leads.push_back(test);
    return Route::injected;
  }

  std::vector<Screening> screen(std::size_t count, const std::function<std::vector<Mutant>(std::size_t)>& mutants_of,
                                int /*max_runs*/, double /*time_share*/) override {
    std::vector<Screening> screenings;
    for (std::size_t i = 0; i < count; ++i) {
      Screening& screening = screenings.emplace_back(Screening{mutants_of(i)});
      for (const Mutant& mutant : screening.mutants) {
        screening.kills.push_back(run(mutant, leads.back()));
        screening.routes.push_back(Route::injected);
        ++screening.work;
      }
    }
    return screenings;
  }

  void replay(const std::vector<KillRow*>& rows, Route /*route*/, const Wanted& wanted,
              double /*time_share*/) override {
    for (std::size_t turn = 0; turn < tests_.size(); ++turn) {
      const std::size_t test = runs_backwards ? tests_.size() - 1 - turn : turn;
      for (KillRow* row : rows) {
        if (tests_[test].can_replay && row->kills[test] == Kill::untried && wanted(*row, test))
          row->kills[test] = run(row->mutant, test);
      }
    }
  }

  void run_cold(const std::vector<KillRow*>& rows, const TestList& tests) override {
    for (KillRow* row : rows) {
      for (const std::size_t test : tests)
        row->kills[test] = evidence.tests[test].reaches(*row->mutant.statement) ? run(row->mutant, test) : Kill::none;
    }
  }

  void confirm(const std::vector<KillRow*>& rows) override {
    TestList all(tests_.size());
    std::iota(all.begin(), all.end(), 0);
    run_cold(rows, all);
  }

  [[nodiscard]] bool cold_runs_confirm() const override { return true; }
  void compare_with_good_version(const std::vector<KillRow*>& /*rows*/, std::size_t /*lead*/) override {}
  bool deadens_code(const Mutant& edit) override { return edit.statement->line == deadening_line; }
  /// The recording is of the code as it stands.
  void with_edit(const Mutant& /*edit*/, std::size_t /*lead*/,
                 const std::function<void(Replayer&, Evidence&)>& /*work*/) override {}

  void search() {
    suite::ProjectBench bench(*this, *this, evidence);
    seek_repairs(bench, *this);
  }

  bool is_out_of_time(double share) override { return runs >= share * time_limit; }
  void report_step(const Phase& /*phase*/, const std::string& /*reason*/) override {}
  void report_leaders(std::span<const Node* const> /*statements*/) override {}

  Evidence evidence;
  TestList leads;
  double runs = 0;
  double time_limit = HUGE_VAL;  ///< In runs.
  bool runs_backwards = false;
  int deadening_line = 0;

 private:
  Kill run(const Mutant& mutant, std::size_t test) {
    if (++runs > time_limit) throw Interrupted();
    return recording_(mutant, test);
  }

  Program program_;
  Ingredients ingredients_;
  std::vector<RecordedTest> tests_;
  Recording recording_;
};

}  // namespace mbfl::test
