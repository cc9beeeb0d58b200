#pragma once

#include "testbench/generated/execute/engines.hpp"
#include "testbench/generated/matrix/kill_matrix.hpp"

namespace mbfl {

/// One row, the plain way: apply the edit, compile the whole program, run every test. The fast path must equal it.
inline KillRow reference_kill_row(const Codebase& code, const Mutant& mutant, const Tests& tests,
                                  const EngineChoice& choice = {}) {
  KillRow row{mutant, {}};
  try {
    const Deadline never;
    const auto mutated = code.edited(mutant.file(), mutant.edits);
    const auto engine = make_engine(*mutated, choice);
    const auto session = engine->open(never);
    for (const auto& test : tests) row.kills.push_back(kill_of(session->run(test->input, test->limit, nullptr), *test));
  } catch (const Error&) {
    row.kills.clear();
  }
  return row;
}

}  // namespace mbfl
