#pragma once

#include <memory>

#include "engine/workers.hpp"
#include "mbfl/suite.hpp"
#include "search/timeline.hpp"
#include "suite/rig.hpp"

namespace mbfl::suite {

/// What one call of the library works with: the threads, and a copy of the project for each.
class Laboratory {
 public:
  Laboratory(const TestSuite& given_suite, const Options& given_options);

  /// The first worker's.
  Rig& first_rig();
  /// Runs `task(index, rig)` for each index below `count`, on all workers.
  void for_each(std::size_t count, const std::function<void(std::size_t, Rig&)>& task);
  Workers& workers() { return workers_; }
  [[nodiscard]] std::size_t jobs() const { return workers_.size(); }

  const TestSuite& suite;
  const Options& options;
  const std::filesystem::path project;  ///< Absolute.
  const Deadline deadline;
  const Workspace workspace;
  Timeline timeline;
  Effort effort;
  /// What replays take, against what the first few did, when the code was cold and observed. It is learned on the way.
  double pace = 0.4;
  bool needs_failure = true;

 private:
  Workers workers_;
  std::vector<std::unique_ptr<Rig>> rigs_;
};

}  // namespace mbfl::suite
