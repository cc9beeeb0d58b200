// The search from one failing test, its lead.
#pragma once

#include "rank/groups.hpp"
#include "testbench/outcome_table.hpp"

namespace mbfl {

/// A mutant that needs a more expensive route than the screen's.
struct Deferred {
  KillRow row;    ///< Without kills.
  double chance;  ///< Roughly, that it is the right edit.
};

/// Of the time limit. The rest is for validating and confirming.
inline constexpr double screening_share = 0.55;

/// Screens mutants on `lead`, best first, for about that much work, and validates those that fix it. `group` holds the
/// tests that may share its cause. Returns the mutants that need cold runs.
std::vector<Deferred> search_from(std::size_t lead, const TestGroup& group, Work budget, TestBench& bench,
                                  Evidence& evidence, OutcomeTable& table);

}  // namespace mbfl
