#pragma once

#include "infer/model.hpp"
#include "mbfl/infer.hpp"

namespace mbfl::inference {

/// Finds the classes and the records that functions share, and adds to `assertions` a candidate invariant for each
/// assertion about one of them alone. It is checked around the calls that are outermost for that object.
std::vector<RecordSpecification> propose_invariants(const std::vector<Function>& functions,
                                                    std::vector<Assertion>& assertions);

}  // namespace mbfl::inference
