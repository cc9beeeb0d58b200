#pragma once

#include <vector>

#include "evidence/evidence.hpp"

namespace mbfl {

/// By line. A line with a checked repair scores at least `repair_score`, and the more, the more natural the repair.
/// So does a line of a guilty change that no test needs. The others score below 1, by a blend of all the weaker
/// evidence.
std::vector<double> combined(const Evidence& evidence);

inline constexpr double repair_score = 1;
double score_of_repair(double cost);

/// By line, what adds to the cost of a repair there, since passing tests reach it too or it is old.
std::vector<double> repair_handicaps(const Evidence& evidence);

/// From 0 to 1: how near a candidate fix comes to being a repair.
double merit(const CandidateFix& fix);

/// The checked repair that costs least, or else the candidate fix of most merit; null if the line has none.
const CandidateFix* best_fix(const LineEvidence& line);

/// The checked repair that deletes the statement of the best candidate fix; null if there is none.
const CandidateFix* checked_deletion(const LineEvidence& line);

}  // namespace mbfl
