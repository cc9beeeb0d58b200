// Undoing a change, as a mutant.
#pragma once

#include "history/delta.hpp"
#include "mutate/mutant.hpp"

namespace mbfl::history {

/// As `Mutant::cost`. The more is undone, the more of what the change was for is lost.
double cost_of_undoing(const ChangeSet& changes, const Delta& delta);

/// For each changed statement: each change in it that needs no other, and all of those together.
std::vector<Mutant> undo_mutants(const Delta& delta);

}  // namespace mbfl::history
