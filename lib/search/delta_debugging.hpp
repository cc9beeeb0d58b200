// Finding the least set of changes whose undoing makes a test pass.
#pragma once

#include <array>
#include <functional>

#include "history/delta.hpp"

namespace mbfl {

/// How delta debugging learns about the test.
struct UndoTrials {
  /// For each set, whether it passes with just those changes undone. They may run side by side.
  std::function<std::vector<bool>(const std::vector<history::ChangeSet>&)> passes;
  /// Sets with which it is likely to, the best first. It is asked at most once.
  std::function<std::vector<history::ChangeSet>()> guesses;
  /// Once this is false, the least set that is known will do.
  std::function<bool()> has_time;
};

/// A trial has this many sets at most. It is fixed, so that the result does not depend on the jobs.
inline constexpr std::size_t versions_in_a_round = 2;

/// Where a round of a binary search looks. `high` must exceed `low` by at least 2.
constexpr std::array<std::size_t, versions_in_a_round> thirds_between(std::size_t low, std::size_t high) {
  return {low + (high - low + 1) / 3, low + 2 * (high - low) / 3};
}

/// Goes from functions to hunks, statements and single changes. `suspects` are the changes that it may undo, the
/// likeliest first. The result lacks the changes that those only need. It is empty if the test fails with all undone.
history::ChangeSet least_undo(const history::Delta& delta, const std::vector<std::size_t>& suspects,
                              const UndoTrials& trials);

}  // namespace mbfl
