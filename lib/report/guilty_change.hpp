// A regression's guilty change, for a `Result`.
#pragma once

#include "evidence/evidence.hpp"
#include "mbfl/result.hpp"
#include "mutate/mutant.hpp"

namespace mbfl {

/// It must have a guilty change.
GuiltyChange guilty_change_of(const Regression& regression);

/// One patch that undoes the guilty changes and makes the repairs. What is at odds with the rest is left out, with a
/// note.
std::string joint_patch(const std::vector<const Regression*>& undone, std::vector<Mutant> repairs,
                        std::vector<std::string>& notes);

/// For a guilty change that is in no statement, such as one of data: the line where it begins.
std::optional<Suspect> suspect_outside_statements(const Evidence& evidence);

/// For example "it has changed since HEAD". Empty for a line that has not.
std::string history_of_line(const Regression& regression, std::size_t location);

}  // namespace mbfl
