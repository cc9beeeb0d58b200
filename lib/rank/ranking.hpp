#pragma once

#include <vector>

#include "mbfl/options.hpp"
#include "rank/evidence.hpp"

namespace mbfl {

struct Ranked {
  std::size_t location = 0;
  double score = 0;
};

/// Every location, best first. Equal scores go by Ochiai, then by source order.
std::vector<Ranked> rank(const Evidence& evidence, Technique technique);

/// Whether the technique scores the whole kill matrix of the classic mutants.
bool needs_kill_matrix(Technique technique);

}  // namespace mbfl
