// Each function here may be called from several threads at once. Each throws `Error` if the program cannot be run, and
// `Cancelled` if it is stopped before it has run the given input.
#pragma once

#include "mbfl/input.hpp"
#include "mbfl/options.hpp"
#include "mbfl/oracle.hpp"
#include "mbfl/program.hpp"
#include "mbfl/result.hpp"

namespace mbfl {

/// Ranks the program's locations. Throws `Error` if `failing` does not fail.
Result localize(const Program& program, const Oracle& oracle, const Input& failing, const Options& options = {});

/// The smallest failing input that can be found within `failing`. Throws `Error` if that does not fail.
Comparison reduce(const Program& program, const Oracle& oracle, const Input& failing, const Options& options = {});

/// Runs one input.
Comparison compare(const Program& program, const Oracle& oracle, const Input& input, const Options& options = {});

}  // namespace mbfl
