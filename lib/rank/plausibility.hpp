// Whether an edit that makes the tests pass is likely to be the fix.
#pragma once

#include "evidence/evidence.hpp"

namespace mbfl {

/// Of its line.
inline constexpr double min_probability_of_a_fix = 0.7;

/// How many other edits were found that make all the tests pass too.
std::int64_t count_rivals(const CandidateFix& fix, const Evidence& evidence);

bool is_plausible(const CandidateFix& fix, double probability_of_line, const Evidence& evidence);

/// The new edits that a report of that evidence offers as fixes. For a shard, any that the merged report may offer.
std::vector<Mutant> plausible_fixes(const Evidence& whole, bool is_shard);

}  // namespace mbfl
