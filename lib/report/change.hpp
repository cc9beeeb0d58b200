#pragma once

#include "mbfl/result.hpp"
#include "mutate/mutant.hpp"

namespace mbfl {

/// A mutant as lines before and after, and as a patch.
Fix change_of(const Mutant& mutant);

/// How results name a file: relative to the working directory.
std::string display_name(const SourceFile& file);

}  // namespace mbfl
