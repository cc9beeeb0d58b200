#pragma once

#include "search/inquiry.hpp"

namespace mbfl {

/// Gathers the evidence that the chosen technique needs, as far as the deadline allows.
Completion gather_evidence(Inquiry& inquiry);

}  // namespace mbfl
