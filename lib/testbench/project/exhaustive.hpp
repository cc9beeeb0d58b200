#pragma once

#include "testbench/project/project_bench.hpp"

namespace mbfl::suite {

/// Tries every mutant of the tiers up to `widest` on every failing test, and those that matter on all tests. What it
/// finds at one statement depends on no other. At the deadline it throws `Interrupted`, and the evidence so far counts.
void search_exhaustively(SuiteJob& job, const Baseline& baseline, ProjectBench& bench, Tier widest, Evidence& evidence);

}  // namespace mbfl::suite
