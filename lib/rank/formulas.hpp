// The published formulas. Each gives 0 for a line that no failing test reaches, unless it says otherwise.
#pragma once

#include <vector>

#include "rank/evidence.hpp"

namespace mbfl {

double ochiai(Split reached, Split all);
double tarantula(Split reached, Split all);
/// With exponent 2. A line that all failing tests reach and no passing one scores above any that has a divisor.
double dstar(Split reached, Split all);
/// Below 0 for a line that only passing tests reach.
double op2(Split reached, Split all);
double jaccard(Split reached, Split all);
double barinel(Split reached, Split all);

/// By line. One with no mutant scores -1.
std::vector<double> metallaxis(const Evidence& evidence);
/// By line. One with no mutant scores less than any other.
std::vector<double> muse(const Evidence& evidence);

}  // namespace mbfl
