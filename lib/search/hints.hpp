#pragma once

#include "inputs/test.hpp"
#include "mutate/vocabulary.hpp"

namespace mbfl {

/// Compares what the program gives for each of `failing` with what it should.
Hints hints_from(const Tests& failing);

}  // namespace mbfl
