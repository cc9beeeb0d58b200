// The first run of a project's tests, with every file that might be a source instrumented.
#pragma once

#include "testbench/project/sources.hpp"
#include "testbench/project/suite_job.hpp"

namespace mbfl::suite {

/// Stands for the runner of a command in which we know none.
inline constexpr std::string_view no_runner = "exit status";

struct FirstRun {
  Inventory inventory;
  std::unique_ptr<Codebase> code;  ///< Null if there are no sources.
  Launch launch;                   ///< How to run the tests from now on.
  Log log;
};

/// Runs the tests once, unless the command lints or builds before it tests. Throws `Error` if they cannot be run.
FirstRun run_first(SuiteJob& job);

/// The sources, counting their steps and statements.
Rewrites with_coverage(const Codebase& code, bool observation);

}  // namespace mbfl::suite
