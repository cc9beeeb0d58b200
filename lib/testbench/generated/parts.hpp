#pragma once

#include "mutate/mutant.hpp"

namespace mbfl {

/// The parts of the combined technique that the benchmark turns off, to see what each adds.
struct Parts {
  Tier widest_tier = Tier::remote;
  bool checking = true;
  bool naturalness = true;
  bool weaker_evidence = true;  ///< All that is gathered when no single edit repairs the program.
};

}  // namespace mbfl
