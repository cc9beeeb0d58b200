#pragma once

#include "history/change.hpp"
#include "syntax/codebase.hpp"

namespace mbfl::history {

/// Fills in each change's `needs`, as far as names tell. `removed` has the tree of each source file that is gone, by
/// the change that brings it back.
void find_dependencies(std::vector<Change>& changes, const std::vector<ChangedFile>& files,
                       const std::map<std::size_t, const Node*>& removed, const Codebase& code);

}  // namespace mbfl::history
