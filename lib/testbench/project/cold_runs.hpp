#pragma once

#include "testbench/project/replaying.hpp"

namespace mbfl::suite {

enum class ColdCode {
  metered,  ///< It counts its steps, and no linter or compiler checks it.
  plain,    ///< As the user would run it.
};

/// A plan for those tests, or for all if one cannot be replayed, since it may need the tests before it.
Plan plan_for(const Baseline& baseline, const TestList& tests);

/// With all others of their files, since a test may depend on what an earlier one has left.
TestList with_their_files(const TestList& tests, const Baseline& baseline);

/// Applies each mutant alone and starts the runner afresh, which leaves nothing to state or to load order. Decides
/// `tests` anew. A mutant that does not parse is left untried on all. At the deadline it throws `Interrupted`.
void run_cold(SuiteJob& job, const Baseline& baseline, const std::vector<KillRow*>& rows, const TestList& tests,
              ColdCode code = ColdCode::metered);

}  // namespace mbfl::suite
