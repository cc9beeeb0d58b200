// How much a repaired program looks like one that somebody meant to write. Each of these adds to `Mutant::cost`.
#pragma once

#include "mutate/mutant.hpp"

namespace mbfl {

/// For a repair that works by switching off code that the tests used to reach: it has gone round the fault.
inline constexpr double deadening_cost = 1.3;
/// Code that fewer tests reach may have been reached only through the fault.
inline constexpr int min_tests_of_live_code = 3;
/// For a repair of a statement that could as well be deleted: it only makes that statement harmless.
inline constexpr double dispensable_cost = 2.5;

/// For what the text alone shows. Negative where the repair makes it read better. It parses the edited file.
double style_cost(const Mutant& repair);

}  // namespace mbfl
