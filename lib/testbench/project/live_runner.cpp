#include "testbench/project/live_runner.hpp"

#include <utility>

#include "base/fields.hpp"
#include "testbench/project/replaying.hpp"

namespace mbfl::suite {
namespace {

/// A control costs one run, and a bad one a new start and up to this many runs again.
constexpr int runs_between_controls = 32;
/// A replay that is waited for in vain takes a tenth of a second.
constexpr int runs_for_a_late_replay = 30;
constexpr Work work_of_a_restart = 300;
/// The test has got over some damage by itself. The controls, and sending the order again.
constexpr Work work_of_a_recovery = 40;
/// Where more than a few mutants end the runner or leave damage, most others there will too.
constexpr Work max_loss_in_an_order = 3 * work_of_a_restart;
/// In seconds, on top of what a replay may take. Only a hang in code that counts no steps lasts that long.
constexpr double max_silence = 1;
/// Between tests that pass. While screening, the budget bounds them.
constexpr int max_restarts = 12;

/// A hook is reached about once a step at most. A fixed test may go on for longer than the failing one did.
Steps max_evaluations_in(const SuiteTest& test, const Baseline& baseline) {
  constexpr Steps spare = 1000;
  constexpr Steps growth = 4;
  return test.run.ran_away ? replay_order_for(test, baseline).limit : spare + growth * test.run.steps;
}

}  // namespace

LiveRunner::LiveRunner(const Baseline& baseline, Workspace& workspace, const Hooks& hooks, const TestList& tests,
                       const Deadline& deadline)
    : baseline_(baseline), workspace_(workspace), hooks_(hooks), deadline_(deadline) {
  for (const std::size_t test : tests) ahead_[baseline.tests[test].run.id] = test;
  workspace.install_instrumented(hooks.files(), baseline.typescript);
}

void LiveRunner::start() {
  Plan plan = baseline_.plan();
  std::set<std::string_view> files;
  for (const auto& [id, index] : ahead_) {
    plan.trials[id] = replay_order_for(baseline_.tests[index], baseline_);
    plan.trials[id].is_live = true;
    files.insert(baseline_.tests[index].run.about.file);
  }
  for (const SuiteTest& test : baseline_.tests) {
    const bool is_run = scope_ == Scope::tests ? ahead_.contains(test.run.id) : files.contains(test.run.about.file);
    if (is_run && scope_ != Scope::suite) plan.include(test.run);
  }
  process_ = workspace_.start(baseline_.launch, std::move(plan));
  replays_read_ = 0;
  has_run_mutants_ = false;
}

std::optional<std::size_t> LiveRunner::next_test(double time_share) {
  if (process_ && current_) process_->send(Value::null());
  if (arrive(time_share)) return current_;
  for (const auto& [id, test] : deadline_.passed(time_share) ? decltype(ahead_)() : ahead_)
    unreplayable.push_back(test);
  return std::nullopt;
}

bool LiveRunner::arrive(double time_share) {
  current_.reset();
  while (!ahead_.empty() && restarts_ <= max_restarts && !deadline_.cuts_short(time_share)) {
    if (!process_) start();
    const bool is_waiting = process_->read({baseline_.patience(), time_share});
    const std::vector<Replay>& replays = process_->log.replays;
    for (; replays_read_ < replays.size(); ++replays_read_) pass_over(replays[replays_read_]);
    if (const auto test = is_waiting ? ahead_.find(replays.back().test) : ahead_.end(); test != ahead_.end()) {
      current_ = test->second;
      ahead_.erase(test);
      return true;
    }
    process_.reset();
    if (!find_remedy()) break;
  }
  process_.reset();
  return false;
}

/// If its first control has failed.
void LiveRunner::pass_over(const Replay& replay) {
  const auto entry = ahead_.find(replay.test);
  if (!replay.is_spoiled || entry == ahead_.end()) return;
  const std::vector<TestRun>& runs = process_->log.tests;
  const auto ordinary = std::ranges::find(runs, replay.test, &TestRun::id);
  // Otherwise it may lack what earlier tests leave, or suffer from what a mutant has left.
  if (ordinary == runs.end() || !ordinary->passed || !baseline_.tests[entry->second].run.passed) return;
  (replay.is_flaky ? flaky : unreplayable).push_back(entry->second);
  ahead_.erase(entry);
}

/// After a run that left tests out. False if there is no use in another.
bool LiveRunner::find_remedy() {
  if (has_run_mutants_) return ++restarts_ <= max_restarts;
  const auto fails = [&](const auto& entry) { return !baseline_.tests[entry.second].run.passed; };
  const Scope widest = std::ranges::any_of(ahead_, fails) ? Scope::suite : Scope::files;
  if (scope_ >= widest) return false;
  scope_ = scope_ == Scope::tests ? Scope::files : Scope::suite;
  return true;
}

bool LiveRunner::return_to_test(double time_share) {
  const std::size_t test = current_.value();
  if (baseline_.tests[test].run.passed && ++restarts_ > max_restarts) return false;
  ahead_[baseline_.tests[test].run.id] = test;
  if (arrive(time_share) && current_ == test) return true;
  if (current_) ahead_[baseline_.tests[*current_].run.id] = *current_;
  ahead_.erase(baseline_.tests[test].run.id);
  process_.reset();
  current_ = test;
  return false;
}

/// Before a bad control, an outcome like the unmutated one shows that the state was still good for the next mutant.
std::size_t LiveRunner::count_sound(const Replay& replay) const {
  const Outcome::Kind usual =
      baseline_.tests[current_.value()].run.passed ? Outcome::Kind::passed : Outcome::Kind::same;
  std::size_t sound = replay.vouched_for.value_or(0);
  for (std::size_t i = sound; i < replay.outcomes.size(); ++i) {
    const Outcome& outcome = replay.outcomes[i];
    if (outcome.kind == usual || (i == sound && (outcome.kind == Outcome::Kind::refused || outcome.variant == 0)))
      sound = i + 1;
  }
  return std::min(sound + 1, replay.outcomes.size());
}

int LiveRunner::record(std::span<const Outcome> outcomes, std::vector<const Injection*>& open, Injected& injected) {
  int runs = 0;
  for (const Outcome& outcome : outcomes) {
    const bool is_refused = outcome.kind == Outcome::Kind::refused;
    const bool is_decided = !is_refused && outcome.kind != Outcome::Kind::unreached;
    const Kill kill = is_decided ? kill_of(outcome, baseline_.tests[current_.value()]) : Kill::untried;
    const bool is_half = kill == Kill::closer && is_halfway(outcome, baseline_.tests[current_.value()]);
    const auto decide = [&](std::size_t variant) {
      if (variant == 0 || variant > open.size() || std::exchange(open[variant - 1], nullptr) == nullptr) return;
      injected.kills[variant - 1] = kill;
      injected.is_refused[variant - 1] = is_refused;
      if (is_half) injected.halfway.insert(variant - 1);
      effort.pairs += is_decided ? 1 : 0;
    };
    decide(outcome.variant);
    std::ranges::for_each(outcome.followers, decide);
    runs += is_refused ? 0 : outcome.kind == Outcome::Kind::late ? runs_for_a_late_replay : 1;
    effort.runs += is_refused ? 0 : 1;
    effort.timeouts += outcome.is_timeout() ? 1 : 0;
  }
  return runs;
}

Injected LiveRunner::run(std::vector<const Injection*> injections, int max_runs, double time_share) {
  Injected injected{std::vector(injections.size(), Kill::untried), std::vector(injections.size(), false)};
  const SuiteTest& test = baseline_.tests[current_.value()];
  const auto is_open = [](const Injection* injection) { return injection != nullptr; };
  for (Work lost = 0; lost < max_loss_in_an_order && max_runs > 0 && std::ranges::any_of(injections, is_open);) {
    if (deadline_.cuts_short(time_share) || (!process_ && !return_to_test(time_share))) break;
    const bool is_wary = lost > 0 || has_met_damage_;
    process_->log.replays.back() = {test.run.id};
    process_->send(Value::object({{"experiments", experiments_for(injections, hooks_)},
                                  {"maxRuns", value_of(max_runs)},
                                  {"lateRuns", value_of(runs_for_a_late_replay)},
                                  {"maxEvaluations", value_of(max_evaluations_in(test, baseline_))},
                                  {"controlEvery", value_of(is_wary ? 1 : runs_between_controls)}}));
    has_run_mutants_ = true;
    const bool is_alive = process_->read(
        {max_silence + 2 * replay_order_for(test, baseline_).seconds + 10 * test.run.seconds, time_share});
    Replay replay = process_->log.replays[replays_read_ - 1];
    const bool has_answered = is_alive && process_->log.replays.size() == replays_read_;
    if (!has_answered) process_.reset();
    if (replay.is_flaky) {
      flaky.push_back(*current_);
      break;
    }
    const bool is_cut = deadline_.passed(time_share);
    if (replay.is_spoiled || (!has_answered && is_cut)) replay.outcomes.resize(count_sound(replay));
    has_met_damage_ |= replay.is_spoiled && test.run.passed;
    if (replay.is_spoiled && is_wary && !replay.outcomes.empty()) {
      const Outcome& last = replay.outcomes.back();
      injected.damaging.insert(last.variant - 1);
      for (const std::size_t follower : last.followers) injected.damaging.insert(follower - 1);
    }
    // That one took the process with it.
    const bool has_culprit = !has_answered && !is_cut && replay.playing.value_or(0) > 0;
    if (has_culprit) replay.outcomes.push_back({*replay.playing, Outcome::Kind::timeout, {}});
    const int runs = record(replay.outcomes, injections, injected);
    max_runs -= runs;
    const Work loss = !has_answered ? work_of_a_restart : replay.is_spoiled ? work_of_a_recovery : 0;
    injected.work += runs * test.work_of_run() + loss;
    lost += loss;
    if (!has_culprit && !replay.is_spoiled) break;
  }
  return injected;
}

}  // namespace mbfl::suite
