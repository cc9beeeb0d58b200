#pragma once

#include <atomic>

#include "testbench/project/baseline.hpp"
#include "testbench/version_runner.hpp"

namespace mbfl::suite {

/// Starts the project's test runner afresh on each version.
class ProjectVersions final : public VersionRunner {
 public:
  ProjectVersions(SuiteJob& job, Baseline& baseline) : job_(job), baseline_(baseline) {}

  std::vector<std::vector<Kill>> run(std::span<const FileStates> versions, const TestList& tests) override;
  Confirmation confirm(const FileStates& version, const TestList& tests) override;
  std::vector<bool> screen(const std::vector<Mutant>& mutants, std::size_t test) override;

 private:
  /// What is run for the sake of some tests.
  enum class Scope { tests, files, suite };

  [[nodiscard]] Plan plan_in(Scope scope, const TestList& tests) const;
  std::vector<std::vector<Kill>> run_all(std::span<const FileStates> versions, const TestList& tests, Scope scope);
  Log run_in(Workspace& workspace, const FileStates& version, const Plan& plan, bool is_unchecked) const;
  [[nodiscard]] bool changes_scripts(const FileStates& version) const;
  [[nodiscard]] bool has_type_error(const Log& log) const;
  [[nodiscard]] std::vector<Kill> kills_in(const Log& log, const TestList& tests) const;

  SuiteJob& job_;
  Baseline& baseline_;
  std::map<std::size_t, Scope> scopes_;  ///< By test, what its control has needed.
  /// Files stay as they are until a compiler refuses a version, so that its cache serves.
  std::atomic<bool> checks_types_ = false;
};

}  // namespace mbfl::suite
