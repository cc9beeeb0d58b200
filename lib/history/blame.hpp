// Which statements a change is held against.
#pragma once

#include "history/moves.hpp"

namespace mbfl::history {

/// The statement that it changes, and those in it that are new. For deleted code, the statements on either side.
Nodes statements_changed_by(const Difference& difference, const Moves& moves);

/// The same for an edit of whole lines.
Nodes statements_changed_by(const Edit& edit, const SourceFile& file);

/// The statements under `tree` that have not come from elsewhere.
Nodes new_statements_in(const Node& tree, const Moves& moves);

}  // namespace mbfl::history
