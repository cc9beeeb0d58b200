#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "evidence/evidence.hpp"

namespace mbfl {

/// What a search must gather for a technique.
enum class Basis {
  coverage,
  kills,    ///< The whole kill matrix of the classic mutants.
  repairs,  ///< A repair, or else any weaker evidence.
};

struct Technique {
  std::string_view name;
  Basis basis;
  /// By line. Higher is more suspicious.
  std::vector<double> (*score)(const Evidence&);
};

std::span<const Technique> all_techniques();
/// Throws `Error` if there is none.
const Technique& technique_named(std::string_view name);

}  // namespace mbfl
