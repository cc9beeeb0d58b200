#pragma once

#include <memory>

#include "mbfl/suite.hpp"
#include "testbench/job.hpp"
#include "testbench/project/workspace.hpp"

namespace mbfl::suite {

/// The tests that a job learns from.
enum class Focus { failing_tests, passing_tests };

/// A job with a test suite: each of its threads has a view of the project.
class SuiteJob : public Job {
 public:
  SuiteJob(const TestSuite& given_suite, const Options& given_options, Focus focus);

  /// The first worker's. Making it settles whether there is a sandbox.
  Workspace& first_workspace();
  /// Runs `task(index, workspace)` for each index below `count`, on all workers.
  void for_each(std::size_t count, const std::function<void(std::size_t, Workspace&)>& task);

  [[nodiscard]] std::size_t jobs() const { return runs_one_job ? 1 : workers.size(); }
  [[nodiscard]] bool has_sandbox() const { return sandbox_problem_.empty(); }
  /// Whether the tests of two jobs can get in each other's way.
  [[nodiscard]] bool jobs_can_collide() const;
  /// `reason` says how they would collide.
  void use_one_job(const std::string& reason);

  /// In seconds, how long the first run may log nothing.
  [[nodiscard]] double max_silence() const { return suite.scales_time_limit ? options.time_limit : HUGE_VAL; }
  /// Sets the deadline by what the first run took.
  void follow_first_run(const Log& log);
  /// Runs `work`. A time limit that follows the suite's own time is longer meanwhile, and then grows by what it took.
  void with_extra_time(const std::function<void()>& work);

  /// Adds a note, once, and tells the user now.
  void announce(const std::string& note);
  /// Says what it means that there is no sandbox, if there is none.
  void announce_lack_of_sandbox();

  const TestSuite& suite;
  Project project;
  const bool needs_failure;
  const ScratchFolder scratch;
  HostAccess access;
  bool runs_one_job = false;
  std::function<void(const Log&)> during_first_run;
  /// What replays take, against what the first few did, when the code was cold and observed. It is learned on the way.
  double pace = 0.4;

 private:
  std::unique_ptr<ProjectView> first_view(const std::filesystem::path& job);
  std::unique_ptr<ProjectView> first_copy(const std::filesystem::path& job);
  void add_workspace();

  std::vector<std::unique_ptr<Workspace>> workspaces_;
  std::string sandbox_problem_;
  double time_limit_ = options.time_limit;
};

}  // namespace mbfl::suite
