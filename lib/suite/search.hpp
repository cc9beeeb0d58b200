#pragma once

#include "suite/survey.hpp"

namespace mbfl::suite {

/// Adds to `evidence`, which has the survey's spectrum, the rows that the chosen technique needs. At the deadline it
/// throws `Interrupted`, and leaves the rows so far.
void search_mutants(Laboratory& laboratory, const Survey& survey, Evidence& evidence);

}  // namespace mbfl::suite
