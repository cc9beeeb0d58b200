// The smallest edits that turn present code back into past code.
#pragma once

#include "history/digests.hpp"
#include "syntax/edit.hpp"

namespace mbfl::history {

struct Difference {
  Edit undo;                      ///< Of the present file.
  const Node* place = nullptr;    ///< What the edit changes or stands beside, in the present tree.
  const Node* past = nullptr;     ///< What it brings back, unless that is no whole node.
  const Node* present = nullptr;  ///< What it takes away, likewise.
};

/// In the order of the present text. Any of the edits can be made together.
std::vector<Difference> differences_between(const Node& past, const Node& present, Digests& digests);

}  // namespace mbfl::history
