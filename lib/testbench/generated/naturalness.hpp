#pragma once

#include "testbench/generated/generated_tests.hpp"

namespace mbfl {

/// Whether the repair makes its function never throw the error that the failing tests end with. Somebody wrote that
/// `throw` for a reason, so the fault is likelier to be whatever led there.
bool silences_the_alarm(const GeneratedTests& generated, const Mutant& repair);

/// Where several lines have a repair and no input tells them apart, adjusts the repairs' costs by how much the
/// repaired program looks like one that somebody meant to write.
void weigh_rival_repairs(GeneratedTests& generated);

/// The same for those lines. What it adds to one does not depend on the others.
void weigh_repairs(GeneratedTests& generated, const std::vector<LineEvidence*>& rivals);

}  // namespace mbfl
