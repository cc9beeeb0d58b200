// The search from one failing test, its lead.
#pragma once

#include "rank/groups.hpp"
#include "search/outcome_table.hpp"

namespace mbfl {

/// A mutant that needs a more expensive route than the screen's.
struct Deferred {
  KillRow row;    ///< Without kills.
  double chance;  ///< Roughly, that it is the right edit.
};

/// With no more tests than this, running them once more costs less than screening what a repair would rule out.
inline constexpr std::size_t max_tests_in_a_small_suite = 64;

/// Of the time limit. The rest is for validating and confirming.
inline constexpr double screening_share = 0.55;

/// Screens mutants on `lead`, best first, for about that much work, and validates those that fix it. `group` holds the
/// tests that may share its cause. Returns the mutants that need cold runs.
std::vector<Deferred> search_from(std::size_t lead, const TestGroup& group, Work budget, TestBench& bench,
                                  Evidence& evidence, OutcomeTable& table);

}  // namespace mbfl
