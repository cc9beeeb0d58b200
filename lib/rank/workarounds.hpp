#pragma once

#include "evidence/evidence.hpp"

namespace mbfl {

/// Whether the engine itself has ended a project's test, at its `thrown_at`.
bool has_crashed(const TestRecord& test, const Codebase& code);

/// For an edit that makes failing tests of `evidence` pass.
Workaround workaround_in(const Mutant& edit, const Evidence& evidence);

/// Whether it keeps code from running, or from getting a missing value.
bool evades(const Mutant& edit);

/// Not even generated tests refute that, since they call one function alone.
bool swaps_export(const Mutant& edit);

}  // namespace mbfl
