#include "testbench/project/project_replayer.hpp"

#include <numeric>

#include "instrument/schemata.hpp"
#include "instrument/stores.hpp"
#include "rank/tally.hpp"
#include "testbench/project/cold_runs.hpp"
#include "testbench/project/edited_runs.hpp"
#include "testbench/project/expectations.hpp"
#include "testbench/project/live_replays.hpp"
#include "testbench/project/varied_calls.hpp"

namespace mbfl::suite {
namespace {

/// Hooks for more would take a compiler long, and no budget reaches that far.
constexpr std::size_t max_hooked_statements = 1000;
/// Of load-time code. Each is compiled twice.
constexpr int max_hooked_stores = 100;
/// No round of the search has work for more.
constexpr std::size_t max_live_runners = 12;
/// Each takes a process.
constexpr std::size_t max_damaging_rows = 8;
constexpr Work work_of_compiling = 300;
/// A new process cannot drop a row halfway, so the rows first meet only this many tests.
constexpr std::size_t tests_in_the_first_wave = 24;

/// The first few that a replay of the test can show a mutant of.
std::vector<const Node*> hookable_among(std::span<const Node* const> statements, const SuiteTest& test) {
  std::vector<const Node*> hookable;
  int stores = 0;
  for (const Node* statement : statements) {
    const bool is_shown =
        test.replayed[statement->statement_index] || (!stores_of(*statement).empty() && ++stores <= max_hooked_stores);
    if (is_shown && hookable.size() < max_hooked_statements) hookable.push_back(statement);
  }
  return hookable;
}

}  // namespace

ProjectReplayer::ProjectReplayer(SuiteJob& job, Baseline& baseline)
    : job_(job), baseline_(baseline), ingredients_(*baseline.code, baseline.observations, hints_of(baseline)) {
  ingredients_.undos = baseline.undo_mutants;
}

int ProjectReplayer::times_run(const Node& statement, std::size_t failing_test) const {
  const Counts& counts = baseline_.tests[failing_test].run.counts;
  const auto found = counts.find(statement.statement_index);
  return found != counts.end() ? static_cast<int>(std::min(found->second, 1'000'000U)) : 1;
}

Route ProjectReplayer::open_screen(std::size_t test, std::span<const Node* const> statements) {
  runners_.clear();
  hooks_.reset();
  lead_ = test;
  route_ = baseline_.tests[test].can_replay() ? Route::compiled : Route::cold;
  if (!baseline_.tests[test].can_inject()) return route_;
  hooks_ = std::make_unique<Hooks>(baseline_.loaded_code(), hookable_among(statements, baseline_.tests[test]));
  std::atomic<bool> has_arrived = true;
  job_.for_each(std::min(job_.jobs(), max_live_runners), [&](std::size_t /*task*/, Workspace& workspace) {
    if (runner_in(workspace, 1) == nullptr) has_arrived = false;
  });
  job_.timeline.log(has_arrived ? "the runner waits at that test"
                                : "that test does not run with hooks, so mutants are compiled in");
  if (has_arrived) return route_ = Route::injected;
  runners_.clear();
  hooks_.reset();
  return route_;
}

LiveRunner* ProjectReplayer::runner_in(Workspace& workspace, double time_share) {
  std::unique_lock lock(mutex_);
  const auto [entry, is_new] = runners_.try_emplace(&workspace);
  lock.unlock();
  if (!is_new) return entry->second.get();
  auto runner = std::make_unique<LiveRunner>(baseline_, workspace, *hooks_, TestList{lead_}, job_.deadline);
  if (runner->next_test(time_share)) entry->second = std::move(runner);
  return entry->second.get();
}

Screening ProjectReplayer::sorted_by_route(std::vector<Mutant> mutants) const {
  Screening screening{std::move(mutants)};
  screening.kills.assign(screening.mutants.size(), Kill::untried);
  for (const Mutant& mutant : screening.mutants) {
    const bool is_warm =
        can_replay(mutant, baseline_.tests[lead_]) && !baseline_.refused_hosts->contains(*place_of(mutant));
    screening.routes.push_back(is_warm ? Route::compiled : Route::cold);
  }
  return screening;
}

void ProjectReplayer::inject(Screening& screening, Workspace& workspace, int max_runs, double time_share) {
  Injector injector(*hooks_);
  std::vector<Injection> injections(screening.mutants.size());
  std::vector<const Injection*> sent(injections.size());
  int alone = 0;
  for (std::size_t i = 0; i < injections.size(); ++i) {
    if (screening.routes[i] != Route::cold) injections[i] = injector.prepare(screening.mutants[i]);
    // One that shares no run, and comes after that many others, would never get its turn.
    if (injections[i].experiment && (!injections[i].experiment->frame.empty() || ++alone <= max_runs))
      sent[i] = &injections[i];
  }
  LiveRunner* runner =
      std::ranges::count(sent, nullptr) < std::ssize(sent) ? runner_in(workspace, time_share) : nullptr;
  if (runner == nullptr) return;
  Injected injected = runner->run(sent, max_runs, time_share);
  for (std::size_t i = 0; i < sent.size(); ++i) {
    if (injections[i].experiment && !injected.is_refused[i]) screening.routes[i] = Route::injected;
  }
  screening.kills = std::move(injected.kills);
  screening.halfway = std::move(injected.halfway);
  screening.work = injected.work;
  const std::lock_guard lock(mutex_);
  job_.effort += std::exchange(runner->effort, {});
}

void ProjectReplayer::compile(std::vector<Screening>& screenings, int max_runs, double time_share) {
  std::vector<KillRow> rows;
  std::vector<Kill*> outcomes;
  for (Screening& screening : screenings) {
    for (int i = 0, runs = 0; i < std::ssize(screening.mutants) && runs < max_runs; ++i) {
      if (screening.routes[i] != Route::compiled) continue;
      ++runs;
      screening.work += work_of_run(lead_);
      rows.push_back({screening.mutants[i], std::vector(baseline_.tests.size(), Kill::untried)});
      outcomes.push_back(&screening.kills[i]);
    }
  }
  if (rows.empty()) return;
  screenings.front().work += work_of_compiling;
  suite::replay(job_, baseline_, pointers_to(rows), {lead_}, {.time_share = time_share});
  for (std::size_t i = 0; i < rows.size(); ++i)
    *outcomes[i] = rows[i].kills.empty() ? Kill::untried : rows[i].kills[lead_];
  // A compiler may have refused some places meanwhile.
  for (Screening& screening : screenings) screening.routes = sorted_by_route(screening.mutants).routes;
}

std::vector<Screening> ProjectReplayer::screen(std::size_t count,
                                               const std::function<std::vector<Mutant>(std::size_t)>& mutants_of,
                                               int max_runs, double time_share) {
  std::vector<Screening> screenings(count);
  if (route_ == Route::injected) {
    job_.for_each(count, [&](std::size_t i, Workspace& workspace) {
      screenings[i] = sorted_by_route(mutants_of(i));
      inject(screenings[i], workspace, max_runs, time_share);
    });
  } else {
    job_.workers.for_each(
        count, [&](std::size_t i, std::size_t /*worker*/) { screenings[i] = sorted_by_route(mutants_of(i)); });
    compile(screenings, max_runs, time_share);
  }
  for (const Screening& screening : screenings) {
    const auto tried = std::ssize(screening.kills) - std::ranges::count(screening.kills, Kill::untried);
    const auto misses_it = [&](const SuiteTest& test) {
      return !test.record.reaches(*screening.mutants.front().statement);
    };
    job_.effort.mutants += tried;
    job_.effort.pairs += tried > 0 ? tried * std::ranges::count_if(baseline_.tests, misses_it) : 0;
  }
  return screenings;
}

void ProjectReplayer::replay(const std::vector<KillRow*>& rows, Route route, const Wanted& wanted, double time_share) {
  runners_.clear();
  const bool injects = route == Route::injected && hooks_;
  const LiveRows live = injects ? replay_live(job_, baseline_, *hooks_, rows, wanted, time_share) : LiveRows();
  const auto is_left = [&](const KillRow& row, std::size_t test) {
    return !(live.injected.contains(&row) && baseline_.tests[test].can_inject()) &&
           can_replay(row.mutant, baseline_.tests[test]) && wanted(row, test);
  };
  TestList tests(baseline_.tests.size());
  std::iota(tests.begin(), tests.end(), 0);
  std::erase_if(tests, [&](std::size_t test) {
    return std::ranges::none_of(
        rows, [&](const KillRow* row) { return row->kills[test] == Kill::untried && is_left(*row, test); });
  });
  if (tests.size() > 2 * tests_in_the_first_wave)
    suite::replay(job_, baseline_, rows, {tests.begin(), tests.begin() + tests_in_the_first_wave},
                  {is_left, time_share});
  suite::replay(job_, baseline_, rows, tests, {is_left, time_share});
  finish_damaging(live.damaging, wanted);
}

/// How far each got is a matter of timing, so it is run cold or dropped.
void ProjectReplayer::finish_damaging(const std::vector<KillRow*>& rows, const Wanted& wanted) {
  std::vector<KillRow*> kept;
  std::set<std::size_t> tests;
  for (KillRow* row : rows) {
    if (std::ranges::count(row->kills, Kill::fixed) == 0 || kept.size() == max_damaging_rows) row->kills.clear();
    bool is_open = false;
    for (std::size_t test = 0; test < row->kills.size(); ++test)
      is_open |= row->kills[test] == Kill::untried && wanted(*row, test);
    for (std::size_t test = 0; is_open && test < row->kills.size(); ++test) {
      if (is_reached_by(row->mutant, baseline_.tests[test].record.hits)) tests.insert(test);
    }
    if (is_open) kept.push_back(row);
  }
  suite::run_cold(job_, baseline_, kept, {tests.begin(), tests.end()});
}

void ProjectReplayer::run_cold(const std::vector<KillRow*>& rows, const TestList& tests) {
  runners_.clear();
  suite::run_cold(job_, baseline_, rows, tests);
}

void ProjectReplayer::confirm(const std::vector<KillRow*>& rows) {
  runners_.clear();
  TestList tests;
  for (std::size_t i = 0; i < baseline_.tests.size(); ++i) {
    const auto is_reached = [&](const KillRow* row) {
      return is_reached_by(row->mutant, baseline_.tests[i].record.hits);
    };
    if (std::ranges::any_of(rows, is_reached)) tests.push_back(i);
  }
  suite::run_cold(job_, baseline_, rows, with_their_files(tests, baseline_),
                  baseline_.has_runaway() ? ColdCode::metered : ColdCode::plain);
}

void ProjectReplayer::compare_with_good_version(const std::vector<KillRow*>& rows, std::size_t lead) {
  runners_.clear();
  suite::compare_with_good_version(rows, lead, job_, baseline_);
}

bool ProjectReplayer::deadens_code(const Mutant& edit) {
  runners_.clear();
  return suite::deadens_code(edit, job_, baseline_);
}

void ProjectReplayer::with_edit(const Mutant& edit, std::size_t lead,
                                const std::function<void(Replayer&, Evidence&)>& work) {
  runners_.clear();
  std::optional<Baseline> after = baseline_after(edit, lead, job_, baseline_);
  if (!after) return;
  Evidence evidence = after->spectrum(job_.technique);
  evidence.lacks_tests = true;
  ProjectReplayer replayer(job_, *after);
  work(replayer, evidence);
}

}  // namespace mbfl::suite
