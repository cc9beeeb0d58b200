#pragma once

#include "mbfl/result.hpp"
#include "mutate/mutant.hpp"

namespace mbfl {

/// A mutant as lines before and after, and as a patch.
Fix change_of(const Mutant& mutant);

/// One patch with all of `repairs`, but for any whose edits overlap those of an earlier one.
std::string joint_patch(const std::vector<Mutant>& repairs);

}  // namespace mbfl
