#pragma once

#include "testbench/generated/inputs/test.hpp"
#include "testbench/generated/matrix/compiled_batch.hpp"

namespace mbfl {

/// Predicate switching: on how many of `failing` it is enough to negate one evaluation of a condition of `statement`.
int count_switch_fixes(Session& session, const Node& statement, const Tests& failing, Effort& effort);

}  // namespace mbfl
