#pragma once

#include "suite/survey.hpp"

namespace mbfl::suite {

/// Runs the tests again, plainly and instrumented, to learn which can be trusted and which can be replayed, and what
/// types the code sees. Leaves out flaky tests. Throws `Error` if instrumenting changes a result, or no failure is
/// left.
void vet_tests(Laboratory& laboratory, Survey& survey);

}  // namespace mbfl::suite
