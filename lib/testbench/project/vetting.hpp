#pragma once

#include "testbench/project/survey.hpp"

namespace mbfl::suite {

enum class Vetting {
  all_tests,
  needed_tests,  ///< In a large suite, the failing ones. The others get controls when a mutant meets them.
};

/// Runs the tests again, plainly and instrumented, to learn which can be trusted and which can be replayed, and what
/// types the code sees. Leaves out flaky tests. Throws `Error` if instrumenting changes a result, or no failure is
/// left.
void vet_tests(Laboratory& laboratory, Survey& survey, Vetting vetting);

}  // namespace mbfl::suite
