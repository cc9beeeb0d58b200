// What tests do, and what they reach, once an edit is made.
#pragma once

#include "testbench/project/baseline.hpp"

namespace mbfl::suite {

/// The baseline of the edited code, with `lead` as its only failing test. Passing tests are not run again. Nothing if
/// the edit changes the number of statements, or the lead then passes or cannot be replayed.
std::optional<Baseline> baseline_after(const Mutant& edit, std::size_t lead, SuiteJob& job, const Baseline& baseline);

/// Whether some statement that several tests reach is reached by none after the edit. False if that takes long to tell.
bool deadens_code(const Mutant& edit, SuiteJob& job, const Baseline& baseline);

}  // namespace mbfl::suite
