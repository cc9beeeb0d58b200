#pragma once

#include <atomic>

#include "testbench/project/baseline.hpp"
#include "testbench/version_runner.hpp"

namespace mbfl::suite {

/// Starts the project's test runner afresh on each version.
class ProjectVersions final : public VersionRunner {
 public:
  ProjectVersions(SuiteJob& job, const Baseline& baseline) : job_(job), baseline_(baseline) {}

  std::vector<std::vector<Kill>> run(std::span<const FileStates> versions, const TestList& tests) override;
  std::optional<std::vector<Kill>> confirm(const FileStates& version, const TestList& tests) override;

 private:
  Log run_in(Workspace& workspace, const FileStates& version, const Plan& plan, bool is_unchecked) const;
  [[nodiscard]] bool changes_scripts(const FileStates& version) const;
  [[nodiscard]] bool has_type_error(const Log& log) const;
  [[nodiscard]] std::vector<Kill> kills_in(const Log& log, const TestList& tests) const;

  SuiteJob& job_;
  const Baseline& baseline_;
  /// Files stay as they are until a compiler refuses a version, so that its cache serves.
  std::atomic<bool> checks_types_ = false;
};

}  // namespace mbfl::suite
