#pragma once

#include "testbench/project/baseline.hpp"
#include "vcs/repository.hpp"

namespace mbfl {

/// What git knows of a suite's project.
class SuiteHistory {
 public:
  /// Throws `Error` if the suite names a revision that cannot be had.
  explicit SuiteHistory(suite::SuiteJob& job);

  /// Adds regressions to the baseline, or a note to the job. Returns the rows of the plain undos.
  std::vector<KillRow> consult(suite::Baseline& baseline);

 private:
  suite::SuiteJob& job_;
  std::optional<Repository> repository_;
  std::string since_;  ///< The commit that the user has named.
};

}  // namespace mbfl
