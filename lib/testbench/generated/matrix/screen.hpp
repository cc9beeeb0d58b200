// Finding the few mutants that are worth running on everything.
#pragma once

#include <map>
#include <vector>

#include "evidence/evidence.hpp"
#include "testbench/generated/inputs/selection.hpp"
#include "testbench/generated/matrix/compiled_batch.hpp"

namespace mbfl {

/// A mutant that makes some failing test pass.
struct Candidate {
  Mutant mutant;
  int streak = 0;  ///< How many tests it got right, taken in the screen's order, before it got one wrong.
  bool passes_all = false;
};

struct Screening {
  std::vector<Kill> kills;            ///< What the mutants do to the first test, in no order.
  std::vector<Candidate> candidates;  ///< Those that fix it, cheapest first.
};

/// Runs each of `mutants` on the lightest failing test that reaches its statement. Those that fix that test go on
/// through the suite until they get one wrong. The result is by statement.
std::map<const Node*, Screening> screen(Session& session, const std::vector<Mutant>& mutants, const ChosenTests& suite,
                                        Effort& effort);

/// For each variant of the batch, the first of `tests` that it gets wrong, or null. To be sure, it allows more
/// steps than the screen does.
std::vector<std::shared_ptr<const Test>> find_counterexamples(Session& session, const Batch& batch, TestSpan tests,
                                                              Effort& effort);

}  // namespace mbfl
