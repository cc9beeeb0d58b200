// Undoing a change, as a mutant.
#pragma once

#include "history/delta.hpp"
#include "mutate/mutant.hpp"

namespace mbfl::history {

/// As `Mutant::cost`. The more is undone, the more of what the change was for is lost.
double cost_of_undoing(const ChangeSet& changes, const Delta& delta);

struct UndoMutant {
  Mutant mutant;
  ChangeSet changes;
};

/// Each change, the changes of each statement and each hunk, as far as they stay in one function and need no others.
std::vector<UndoMutant> undo_mutants(const Delta& delta);

}  // namespace mbfl::history
