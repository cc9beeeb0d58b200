#pragma once

#include <unordered_set>

#include "history/tree_diff.hpp"

namespace mbfl::history {

/// Code that a diff takes away in one place and brings back in another, in any file.
struct Moves {
  std::unordered_set<const Node*> moved{};  ///< The outermost present nodes that have come from elsewhere.
  std::vector<Difference> differences{};    ///< How they have changed on the way.
};

/// Looks for the statements and functions of the `added` trees among those of the `removed` ones.
Moves find_moves(const Nodes& removed, const Nodes& added, Digests& digests);

}  // namespace mbfl::history
