#pragma once

#include <functional>
#include <vector>

#include "evidence/evidence.hpp"
#include "testbench/generated/execute/runner.hpp"
#include "testbench/generated/matrix/compiled_batch.hpp"

namespace mbfl {

Kill kill_of(const Run& run, const Test& test);

/// The rows of mutants of one statement, by batches and shared runs.
std::vector<KillRow> kill_rows(Session& session, const std::vector<Mutant>& mutants, const Tests& tests,
                               Effort& effort);

}  // namespace mbfl
