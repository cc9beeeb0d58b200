// Whether an edit that makes the tests pass is likely to be the fix.
#pragma once

#include "evidence/evidence.hpp"

namespace mbfl {

/// Of its line.
inline constexpr double min_probability_of_a_fix = 0.7;

/// How many other edits were found that make all the tests pass too.
std::int64_t count_rivals(const CandidateFix& fix, const Evidence& evidence);

bool is_plausible(const CandidateFix& fix, double probability_of_line, const Evidence& evidence);

}  // namespace mbfl
