#include "testbench/project/replaying.hpp"

#include <mutex>
#include <set>

#include "base/distance.hpp"
#include "testbench/project/refusals.hpp"

namespace mbfl::suite {
namespace {

/// Transformers such as Babel take seconds for more.
constexpr std::size_t max_bytes_at_once = 500'000;
constexpr std::string_view undecided_note =
    "the runner did not come to the tests with some mutants in place, so those were not tried";
constexpr double seconds_around_a_replay = 1.5e-4;

/// A test that fails may have ended early or never, so what the others take is a guide too.
Steps limit_for(const SuiteTest& test, const Baseline& baseline) {
  Steps usual = 0;
  for (std::size_t i = 0; i < baseline.tests.size() && !test.run.passed; ++i)
    usual = std::max(usual, baseline.tests[i].run.ran_away ? 0 : baseline.tests[i].run.steps);
  return 5000 + (test.run.ran_away ? 10 * usual : std::max(10 * test.run.steps, std::min<Steps>(usual, 200'000)));
}

/// Some rows in place in one copy of the project. It starts the runner as often as it takes to decide them.
class ReplayBatch {
 public:
  ReplayBatch(const SuiteJob& job, const Baseline& baseline, Workspace& workspace, std::vector<KillRow*> rows,
              const TestList& tests, const ReplayOptions& options)
      : job_(job),
        baseline_(baseline),
        workspace_(workspace),
        options_(options),
        rows_(std::move(rows)),
        refusals_(baseline, job.scratch.node(), [this](const Mutants& mutants) { return accepts(mutants); }) {
    for (const std::size_t test : tests) {
      if (baseline.tests[test].can_replay()) tests_[baseline.tests[test].run.id] = test;
    }
  }

  /// False if it had to leave some undecided before the deadline.
  bool run() {
    place();
    for (Plan plan = next_plan(); !plan.trials.empty() && !is_out_of_time(); plan = next_plan()) {
      const Log log = workspace_.run(baseline_.launch, plan, {patience_for(plan), options_.time_share});
      const std::int64_t before = effort_.pairs;
      for (const Replay& replay : log.replays) {
        if (plan.trials.contains(replay.test)) record(replay, plan.trials[replay.test]);
      }
      is_wary_ |= effort_.pairs > before && std::ranges::any_of(log.replays, &Replay::is_spoiled) && options_.on_damage;
      if (effort_.pairs == before && !is_out_of_time() && !find_remedy(log, plan)) return false;
    }
    return true;
  }

  [[nodiscard]] const Effort& effort() const { return effort_; }

 private:
  [[nodiscard]] bool is_out_of_time() const { return job_.deadline.cuts_short(options_.time_share); }

  [[nodiscard]] Mutants mutants() const {
    Mutants mutants;
    for (const KillRow* row : rows_) mutants.push_back(&row->mutant);
    return mutants;
  }

  void place() {
    Schemata schemata = place_mutants(baseline_.loaded_code(), mutants());
    row_of_.clear();
    for (std::size_t i = 0; i < rows_.size(); ++i) row_of_[schemata.variants[i]] = rows_[i];
    workspace_.install_instrumented(std::move(schemata.files), baseline_.typescript);
  }

  [[nodiscard]] Plan next_plan() const {
    Plan plan = baseline_.plan();
    if (is_wary_) plan.control_interval = 1;
    for (const auto& [id, index] : tests_) {
      const SuiteTest& test = baseline_.tests[index];
      ReplayOrder trial = replay_order_for(test, baseline_);
      for (const auto& [variant, row] : row_of_) {
        if (row->kills[index] == Kill::untried && (!options_.wanted || options_.wanted(*row, index)))
          trial.variants.push_back(variant);
      }
      if (trial.variants.empty()) continue;
      plan.trials[id] = std::move(trial);
      if (!needs_other_tests_) plan.include(test.run);
    }
    return plan;
  }

  [[nodiscard]] double patience_for(const Plan& plan) const {
    double slowest = 0;
    for (const auto& [id, trial] : plan.trials) slowest = std::max(slowest, trial.seconds);
    return 2 + 2 * slowest + (is_patient_ ? 8 : 2) * baseline_.seconds;
  }

  void decide(int variant, std::size_t test, Kill kill) {
    const auto row = row_of_.find(variant);
    if (row == row_of_.end() || row->second->kills[test] != Kill::untried) return;
    row->second->kills[test] = kill;
    ++effort_.pairs;
  }

  void record(const Replay& replay, const ReplayOrder& trial) {
    if (!replay.vouched_for) return;
    const std::size_t test = tests_[replay.test];
    // Among several mutants, nobody can tell which left the state that spoiled the control.
    const std::size_t sound = replay.is_spoiled && !is_wary_ ? *replay.vouched_for : replay.outcomes.size();
    for (const Outcome& outcome : std::span(replay.outcomes).first(sound)) {
      decide(outcome.variant, test, kill_of(outcome, baseline_.tests[test]));
      if (options_.on_outcome && row_of_.contains(outcome.variant))
        options_.on_outcome(*row_of_[outcome.variant], outcome);
      effort_.timeouts += outcome.is_timeout() ? 1 : 0;
    }
    effort_.runs += std::ssize(replay.outcomes);
    if (replay.is_spoiled && is_wary_ && !replay.outcomes.empty()) set_aside(replay.outcomes.back().variant);
    if (replay.is_spoiled || replay.outcomes.size() >= trial.variants.size() || is_out_of_time()) return;
    // The next one took the process with it. It is not let near another test.
    ++effort_.runs;
    ++effort_.timeouts;
    for (const auto& [id, other] : tests_) decide(trial.variants[replay.outcomes.size()], other, Kill::changed);
  }

  void set_aside(int variant) {
    const auto row = row_of_.find(variant);
    if (row == row_of_.end() || !options_.on_damage) return;
    options_.on_damage(*row->second);
    std::erase(rows_, row->second);
    row_of_.erase(row);
  }

  /// After a run that decided nothing. False if there is no use in another.
  bool find_remedy(const Log& log, const Plan& plan) {
    const bool is_spoiled = !log.replays.empty() && log.replays.back().vouched_for;
    if (is_spoiled && !std::exchange(is_wary_, true)) return true;
    if (log.replays.empty() && !log.status && !std::exchange(is_patient_, true)) return true;
    if (!is_spoiled && drop_refused_mutants(log)) return true;
    if (!plan.only.empty()) return needs_other_tests_ = true;
    return !log.replays.empty() && tests_.erase(log.replays.back().test) > 0;
  }

  /// Whether the first test that is left gets through a control, with those mutants in place.
  bool accepts(const Mutants& mutants) {
    job_.deadline.check();
    Plan plan = next_plan();
    for (auto& [id, trial] : plan.trials) trial.variants.clear();
    workspace_.install_instrumented(place_mutants(baseline_.loaded_code(), mutants).files, baseline_.typescript);
    const Log log = workspace_.run(baseline_.launch, plan, {patience_for(plan)});
    return !log.replays.empty() && log.replays.front().vouched_for.has_value();
  }

  bool drop_refused_mutants(const Log& log) {
    Mutants refused = log.replays.empty() ? refusals_.invalid_among(mutants()) : Mutants();
    if (refused.empty()) refused = refusals_.refused_among(mutants(), log);
    std::erase_if(rows_, [&](KillRow* row) {
      if (std::ranges::count(refused, &row->mutant) > 0) row->kills.clear();
      return row->kills.empty();
    });
    effort_.invalid += std::ssize(refused);
    place();
    return !refused.empty();
  }

  const SuiteJob& job_;
  const Baseline& baseline_;
  Workspace& workspace_;
  const ReplayOptions& options_;
  std::vector<KillRow*> rows_;
  RefusalFinder refusals_;
  std::map<std::string, std::size_t> tests_;
  std::map<int, KillRow*> row_of_;
  Effort effort_;
  bool is_wary_ = false;
  bool is_patient_ = false;
  bool needs_other_tests_ = false;
};

}  // namespace

Kill kill_of(const Outcome& outcome, const SuiteTest& test) {
  if (test.is_flaky) return Kill::none;
  if (outcome.kind == Outcome::Kind::passed) return test.run.passed ? Kill::none : Kill::fixed;
  if (test.run.passed) return Kill::changed;
  if (outcome.is_timeout()) return test.run.ran_away ? Kill::none : Kill::changed;
  if (outcome.kind == Outcome::Kind::same || (test.can_replay() && !test.run.is_stable)) return Kill::none;
  if (outcome.kind == Outcome::Kind::advanced) return Kill::closer;
  const FailingTest& original = test.run.about;
  const bool is_closer =
      !outcome.actual.empty() && !original.actual.empty() &&
      output_distance(outcome.actual, original.expected) < output_distance(original.actual, original.expected);
  return is_closer ? Kill::closer : Kill::changed;
}

bool is_halfway(const Outcome& outcome, const SuiteTest& test) {
  const FailingTest& original = test.run.about;
  return outcome.kind == Outcome::Kind::advanced ||
         2 * output_distance(outcome.actual, original.expected) <= output_distance(original.actual, original.expected);
}

ReplayOrder replay_order_for(const SuiteTest& test, const Baseline& baseline) {
  return {{},
          limit_for(test, baseline),
          0.1 + 3 * test.run.seconds,
          test.run.passed,
          test.run.is_stable,
          test.replays_fail_alike ? test.run.signature : ""};
}

KillRow new_row(Mutant mutant, const Baseline& baseline, Effort& effort) {
  KillRow row{std::move(mutant), {}};
  for (const SuiteTest& test : baseline.tests)
    row.kills.push_back(is_reached_by(row.mutant, test.record.hits) ? Kill::untried : Kill::none);
  ++effort.mutants;
  effort.pairs += std::ranges::count(row.kills, Kill::none);
  return row;
}

double seconds_to_replay(const KillRow& row, const TestList& tests, const Baseline& baseline) {
  double seconds = 0;
  for (const std::size_t test : tests) {
    if (!row.kills.empty() && row.kills[test] == Kill::untried && baseline.tests[test].can_replay())
      seconds += seconds_around_a_replay + (baseline.tests[test].run.ran_away ? 0 : baseline.tests[test].run.seconds);
  }
  return seconds;
}

void replay(SuiteJob& job, const Baseline& baseline, const std::vector<KillRow*>& rows, const TestList& tests,
            const ReplayOptions& options) {
  const auto seconds_for = [&](const KillRow& row) {
    TestList wanted = row.kills.empty() ? TestList() : tests;
    std::erase_if(wanted, [&](std::size_t test) {
      return options.wanted && (row.kills[test] != Kill::untried || !options.wanted(row, test));
    });
    return seconds_to_replay(row, wanted, baseline);
  };
  double seconds = 0;
  for (const KillRow* row : rows) seconds += seconds_for(*row);
  // Sharing work that takes less than starting a runner gains nothing.
  const double share = std::max(1.01 * seconds / static_cast<double>(job.jobs()), 0.1 / job.pace);
  std::vector<std::vector<KillRow*>> parts;
  double part_seconds = 0;
  std::size_t part_bytes = 0;
  for (KillRow* row : rows) {
    const double own = seconds_for(*row);
    if (own == 0) continue;
    if (parts.empty() || part_seconds >= share || part_bytes >= max_bytes_at_once) {
      parts.emplace_back();
      part_seconds = 0;
      part_bytes = 0;
    }
    parts.back().push_back(row);
    part_seconds += own;
    part_bytes += size_in_place(row->mutant);
  }
  std::mutex mutex;
  double spent = 0;
  job.for_each(parts.size(), [&](std::size_t part, Workspace& workspace) {
    ReplayBatch batch(job, baseline, workspace, parts[part], tests, options);
    const Deadline clock;
    const bool is_complete = batch.run();
    const std::lock_guard lock(mutex);
    if (!is_complete && std::ranges::count(job.notes, undecided_note) == 0) job.notes.emplace_back(undecided_note);
    job.effort += batch.effort();
    spent += std::max(0.0, clock.elapsed() - baseline.seconds);
  });
  // Among few replays, starting the runner hides what they take.
  if (seconds > 2) job.pace = std::clamp(spent / seconds, 0.05, 4.0);
}

}  // namespace mbfl::suite
