// Telling apart the causes of a suite's failing tests, from its coverage and its kill rows alone.
#pragma once

#include "evidence/evidence.hpp"
#include "mbfl/options.hpp"
#include "rank/ranking.hpp"

namespace mbfl {

/// A more expensive edit that fixes only some tests is likelier to be luck than a cause of its own.
inline constexpr double natural_cost = 4.5;

/// Each cause takes a search. With more, the failures are likely to have one cause that mutants do not show.
inline constexpr std::size_t max_causes = 6;

/// Indices of failing tests.
using TestGroup = std::vector<std::size_t>;

/// Whether the mutant fixes every test of the group and breaks no passing one.
bool repairs(const KillRow& row, const TestGroup& group, TestCounts suite);

/// The failing tests by cause, the largest group first. Tests that one edit or one undo fixes belong together. Those
/// that no natural edit fixes go with any that could share their cause.
std::vector<TestGroup> group_failures(const Evidence& whole);

/// That of the first of the tests that has one, or null.
const Regression* regression_of(const TestGroup& group, const Evidence& whole);

/// The evidence as if no other test failed. A row that `repairs` the group is a checked candidate fix.
Evidence evidence_of_group(const Codebase& code, const Evidence& whole, const TestGroup& group,
                           const Technique& technique);

/// One ranking of all locations: the first line of each group, then the others by their scores in all groups.
std::vector<Ranked> join_rankings(const std::vector<std::vector<Ranked>>& rankings,
                                  const std::vector<TestGroup>& groups);

}  // namespace mbfl
