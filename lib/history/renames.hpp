#pragma once

#include "history/tree_diff.hpp"

namespace mbfl::history {

/// Edits of the past file that give its variables the names that they have since got, where that cannot change what
/// it does. With them, a renaming is no difference, and code that is brought back fits the code around it.
Edits renamings_in(const std::vector<Difference>& differences);

}  // namespace mbfl::history
