#pragma once

#include "testbench/generated/inquiry.hpp"

namespace mbfl {

/// Collects the evidence that the chosen technique needs, or as much as the deadline allows.
void gather_evidence(Inquiry& inquiry);

/// Adds the kill rows that a reader may want to see, where the ranking did without them.
void gather_details(Inquiry& inquiry);

}  // namespace mbfl
