#pragma once

#include "mutate/hints.hpp"
#include "testbench/project/survey.hpp"

namespace mbfl::suite {

/// What the failing tests' assertions tell of the right behaviour.
Hints hints_of(const Survey& survey);

}  // namespace mbfl::suite
