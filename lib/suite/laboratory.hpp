#pragma once

#include <memory>

#include "job/job.hpp"
#include "mbfl/suite.hpp"
#include "suite/rig.hpp"

namespace mbfl::suite {

/// The tests that a job learns from.
enum class Focus { failing_tests, passing_tests };

/// A job with a test suite: each of its threads has a copy of the project.
class Laboratory : public Job {
 public:
  Laboratory(const TestSuite& given_suite, const Options& given_options, Focus focus);

  /// The first worker's.
  Rig& first_rig();
  /// Runs `task(index, rig)` for each index below `count`, on all workers.
  void for_each(std::size_t count, const std::function<void(std::size_t, Rig&)>& task);

  [[nodiscard]] std::size_t jobs() const { return workers.size(); }

  const TestSuite& suite;
  Project project;
  const bool needs_failure;
  const Workspace workspace;
  /// What replays take, against what the first few did, when the code was cold and observed. It is learned on the way.
  double pace = 0.4;

 private:
  std::vector<std::unique_ptr<Rig>> rigs_;
};

}  // namespace mbfl::suite
