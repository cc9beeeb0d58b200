#pragma once

#include <functional>
#include <vector>

#include "engine/runner.hpp"
#include "matrix/trial.hpp"
#include "rank/evidence.hpp"

namespace mbfl {

Kill kill_of(const Run& run, const Test& test);

/// The rows of mutants of one statement, by batches and shared runs.
std::vector<KillRow> kill_rows(Session& session, const Purity& purity, const std::vector<Mutant>& mutants,
                               const Tests& tests, Effort& effort);

/// One row, the plain way: apply the edit, compile the whole program, run every test. The fast path must equal it.
KillRow reference_kill_row(const Codebase& code, const Mutant& mutant, const Tests& tests,
                           const EngineChoice& choice = {});

}  // namespace mbfl
