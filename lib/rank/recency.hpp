// What history says of each line.
#pragma once

#include "evidence/evidence.hpp"

namespace mbfl {

/// What adds to the cost of any repair at a line, since a new failure most likely comes from a new change.
double handicap_by_age(const Regression& regression, std::size_t location);

/// What adds to that for an edit that is not known to bring the good version's behaviour back.
double handicap_of_doubt(const Regression& regression, std::size_t location, Agreement agreement);

/// What undoing the guilty change counts for among the repairs. Infinite if there is none.
double cost_as_repair(const Regression& regression);

}  // namespace mbfl
