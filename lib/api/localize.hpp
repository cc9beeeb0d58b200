#pragma once

#include "mbfl/localize.hpp"
#include "testbench/generated/parts.hpp"

namespace mbfl {

/// `localize`, with some parts of the combined technique turned off.
Result localize_with(const Parts& parts, const Program& program, const Oracle& oracle, const Input& failing,
                     const Options& options);

}  // namespace mbfl
