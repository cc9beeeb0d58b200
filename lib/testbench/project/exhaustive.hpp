#pragma once

#include "testbench/project/baseline.hpp"
#include "testbench/project/replayer.hpp"

namespace mbfl::suite {

/// Tries every mutant of the tiers up to `widest` on every failing test, and those that matter on all tests. What it
/// finds at one statement depends on no other. At the deadline it throws `Interrupted`, and the evidence so far counts.
void search_exhaustively(SuiteJob& job, const Baseline& baseline, Replayer& replayer, Tier widest, Evidence& evidence);

}  // namespace mbfl::suite
