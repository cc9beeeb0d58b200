#pragma once

#include "testbench/generated/generated_tests.hpp"

namespace mbfl {

/// Tries every mutant of `statements`, with no bound on cost or work. The suite stays as it is, and each statement
/// starts from the same tests, so that its evidence is the same whichever others are searched.
void search_exhaustively(GeneratedTests& generated, const std::vector<const Node*>& statements);

}  // namespace mbfl
