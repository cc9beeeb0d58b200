// Taking the mutants that have changed one failing test on through the other tests, in one pass.
#pragma once

#include "testbench/outcome_table.hpp"

namespace mbfl {

/// What a screen has found. Each row has the outcome of its one test. The likeliest come first.
struct Screened {
  std::vector<KillRow> fixing;
  std::vector<KillRow> classic;  ///< Those that change the test without fixing it.
};

/// Enters the rows that matter in the table, also if it is interrupted. Which those are, and what they tell, does not
/// depend on the order in which the bench takes the tests.
void validate(Screened screened, TestBench& bench, const Evidence& evidence, OutcomeTable& table);

}  // namespace mbfl
