// Finding the least set of changes whose undoing makes a test pass.
#pragma once

#include <array>
#include <functional>

#include "history/delta.hpp"

namespace mbfl {

/// For each set, whether the test passes with just those changes undone. They may run side by side.
using UndoTrial = std::function<std::vector<bool>(const std::vector<history::ChangeSet>&)>;

/// A trial has this many sets at most. It is fixed, so that the result does not depend on the jobs.
inline constexpr std::size_t versions_in_a_round = 2;

/// Where a round of a binary search looks. `high` must exceed `low` by at least 2.
constexpr std::array<std::size_t, versions_in_a_round> thirds_between(std::size_t low, std::size_t high) {
  return {low + (high - low + 1) / 3, low + 2 * (high - low) / 3};
}

/// Goes from hunks to statements to single changes. `suspects` are the changes that it may undo, the likeliest first.
/// The result lacks the changes that those only need. It is empty if the test fails with all undone.
/// Once `has_time` is false, it returns the least set that it knows by then.
history::ChangeSet least_undo(const history::Delta& delta, const std::vector<std::size_t>& suspects,
                              const UndoTrial& trial, const std::function<bool()>& has_time);

}  // namespace mbfl
