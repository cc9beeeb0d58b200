#pragma once

#include "mbfl/result.hpp"
#include "mutate/mutant.hpp"

namespace mbfl {

/// Adds the lines without their last line break, and with a line feed alone for the others.
void append_plain(std::string& out, std::span<const std::string_view> lines);

/// A mutant as lines before and after, and as a patch.
Fix change_of(const Mutant& mutant);

/// One patch with all of `repairs`. One that is at odds with an earlier one is left out, with a note.
std::string joint_patch(const std::vector<Mutant>& repairs, std::vector<std::string>& notes);

}  // namespace mbfl
