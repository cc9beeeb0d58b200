#pragma once

#include "mbfl/result.hpp"
#include "mutate/mutant.hpp"

namespace mbfl {

/// A mutant as lines before and after, and as a patch.
Fix change_of(const Mutant& mutant);

/// One patch with all of `repairs`. One that is at odds with an earlier one is left out, with a note.
std::string joint_patch(const std::vector<Mutant>& repairs, std::vector<std::string>& notes);

}  // namespace mbfl
