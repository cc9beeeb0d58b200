#pragma once

#include <vector>

#include "rank/techniques.hpp"

namespace mbfl {

struct Ranked {
  std::size_t location = 0;
  double score = 0;
};

/// Every location, best first. Equal scores go by Ochiai, then by source order.
std::vector<Ranked> rank(const Evidence& evidence, const Technique& technique);

}  // namespace mbfl
