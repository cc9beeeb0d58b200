#pragma once

#include "testbench/project/baseline.hpp"

namespace mbfl::suite {

enum class CheckedTests {
  all_tests,
  needed_tests,  ///< In a large suite, the failing ones. The others get controls when a mutant meets them.
};

/// Runs the tests again, plainly and instrumented, to learn which can be trusted and which can be replayed, and what
/// types the code sees. Leaves out flaky tests. Throws `Error` if instrumenting changes a result, or no failure is
/// left.
void check_flakiness(SuiteJob& job, Baseline& baseline, CheckedTests checked);

}  // namespace mbfl::suite
