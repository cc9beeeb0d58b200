// Evidence for when no single edit repairs the program.
#pragma once

#include "testbench/generated/generated_tests.hpp"
#include "testbench/generated/matrix/screen.hpp"
#include "testbench/generated/matrix/sweep.hpp"

namespace mbfl {

/// Adds the rows of one statement to the evidence.
void note_rows(GeneratedTests& generated, std::vector<KillRow> rows);

/// Runs the classic mutants of `statements` on the whole suite, until `budget` is spent.
void measure_kills(GeneratedTests& generated, const std::vector<const Node*>& statements, Budget budget);

/// Runs the most promising of `candidates` on the whole suite.
void measure_partial_repairs(GeneratedTests& generated, std::vector<Candidate> candidates);

/// Gives each checked repair its row.
void measure_repairs(GeneratedTests& generated);

void measure_switches(GeneratedTests& generated, const std::vector<const Node*>& statements, Budget budget);

}  // namespace mbfl
