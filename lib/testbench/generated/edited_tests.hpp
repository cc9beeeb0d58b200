#pragma once

#include "testbench/generated/generated_tests.hpp"

namespace mbfl {

/// Calls `work` with tests for the program after that edit, unless none fails then or its statements have changed.
void with_edited_tests(GeneratedTests& generated, const Mutant& edit, const std::function<void(GeneratedTests&)>& work);

}  // namespace mbfl
