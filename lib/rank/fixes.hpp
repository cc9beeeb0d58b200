// Comparing candidate fixes.
#pragma once

#include <vector>

#include "evidence/evidence.hpp"

namespace mbfl {

/// From 0 to 1: how near a candidate fix comes to being a repair.
double merit(const CandidateFix& fix);

/// The checked repair that costs least, or else the candidate fix of most merit; null if the line has none.
const CandidateFix* best_fix(const LineEvidence& line);

/// The checked repair that deletes the statement of the best candidate fix; null if there is none.
const CandidateFix* checked_deletion(const LineEvidence& line);

/// Where deleting the statement survived checking, a cheaper edit is only a way to make it do nothing. A project's own
/// tests are too few to tell that. Null if the line has no candidate fix.
const CandidateFix* fix_to_show(const LineEvidence& line, const Evidence& evidence);

/// The cost of a line's repairs taken together. Infinite if it has none.
double cost_of_repairs(const LineEvidence& line);

/// By line, what adds to the cost of a repair there, since passing tests reach it too or it is old.
std::vector<double> repair_handicaps(const Evidence& evidence);

}  // namespace mbfl
