// Taking the mutants that have changed one failing test on through the other tests, in one pass.
#pragma once

#include "testbench/project/outcome_table.hpp"

namespace mbfl::suite {

/// What a screen has found. Each row has the outcome of its one test. The likeliest come first.
struct Screened {
  std::vector<KillRow> fixing;
  std::vector<KillRow> classic;  ///< Those that change the test without fixing it.
  std::vector<KillRow> halves;   ///< Those that take it halfway.
};

/// Enters the rows that matter in the table, also if it is interrupted. Which those are, and what they tell, does not
/// depend on the order in which the replayer takes the tests. Returns the halves that break no test.
std::vector<Mutant> validate(Screened screened, Replayer& replayer, Monitor& monitor, const Evidence& evidence,
                             OutcomeTable& table);

}  // namespace mbfl::suite
