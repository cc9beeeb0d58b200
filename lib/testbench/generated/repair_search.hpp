#pragma once

#include <vector>

#include "testbench/generated/generated_tests.hpp"
#include "testbench/generated/matrix/screen.hpp"

namespace mbfl {

/// Screens mutants tier by tier and checks those that pass the suite, until no mutant that is left could outrank the
/// best repair. Repairs go into the evidence. Returns the mutants that fixed some failure and are not repairs.
std::vector<Candidate> search_for_repairs(GeneratedTests& generated, Tier widest_tier);

[[nodiscard]] bool has_repair(const Evidence& evidence);

}  // namespace mbfl
