#pragma once

#include "evidence/evidence.hpp"

namespace mbfl {

/// Notes how the lines that failing tests reach bear on each other.
void relate_lines(const Codebase& code, Evidence& evidence);

}  // namespace mbfl
