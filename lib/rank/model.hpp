// The combined technique: a weighted sum of each line's features, turned into a probability.
#pragma once

#include "evidence/evidence.hpp"

namespace mbfl {

/// That the fault is there. A fault may have several lines, so they need not add up to 1.
struct Probabilities {
  std::vector<double> by_line;
  double outside_statements = 0;  ///< In a guilty change that has none.
};

Probabilities probabilities_in(const Evidence& evidence);

inline std::vector<double> combined(const Evidence& evidence) { return probabilities_in(evidence).by_line; }

}  // namespace mbfl
