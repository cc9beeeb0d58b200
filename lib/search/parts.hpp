#pragma once

#include "mutate/mutant.hpp"

namespace mbfl {

/// The parts of `Technique::combined`. The benchmark turns each off to see what it adds.
struct Parts {
  Tier widest_tier = Tier::remote;
  bool second_reduction = true;
  bool checking = true;
  bool naturalness = true;
  bool partial_repairs = true;
  bool kill_matrix = true;
  bool switching = true;
  bool symptom = true;
  bool second_edit = true;
  bool relations = true;
  bool solver = true;
};

}  // namespace mbfl
