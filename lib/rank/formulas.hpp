// The published formulas that the combined technique builds on.
#pragma once

#include <vector>

#include "evidence/evidence.hpp"

namespace mbfl {

/// 0 where there is nothing to divide by.
inline double ratio(double part, double whole) { return whole == 0 ? 0 : part / whole; }

double ochiai(TestCounts reached, TestCounts all);
/// By line. One with no mutant scores -1.
std::vector<double> metallaxis(const Evidence& evidence);
/// By line. One with no mutant scores less than any other.
std::vector<double> muse(const Evidence& evidence);

}  // namespace mbfl
