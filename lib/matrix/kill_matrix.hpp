#pragma once

#include <functional>
#include <vector>

#include "engine/runner.hpp"
#include "matrix/trial.hpp"

namespace mbfl {

/// What a mutant does to a test.
enum class Kill : std::uint8_t {
  none,     ///< The output is the program's.
  closer,   ///< Another wrong output, more like the oracle's.
  changed,  ///< Another wrong output. On a passing test, that breaks it.
  fixed,    ///< The oracle's output, where the program's was not.
};

Kill kill_of(const Run& run, const Test& test);

struct KillRow {
  Mutant mutant;
  std::vector<Kill> kills;  ///< By test. Empty if the mutant does not compile.
};

/// The rows of mutants of one statement, by batches and shared runs.
std::vector<KillRow> kill_rows(Session& session, const Purity& purity, const std::vector<Mutant>& mutants,
                               const Tests& tests, Effort& effort);

/// One row, the plain way: apply the edit, compile the whole program, run every test. The fast path must equal it.
KillRow reference_kill_row(const Codebase& code, const Mutant& mutant, const Tests& tests,
                           const EngineChoice& choice = {});

}  // namespace mbfl
