#pragma once

#include "search/inquiry.hpp"

namespace mbfl {

/// Notes which of the lines that failing tests reach stand next to each other, in the text or in the flow of values.
void relate_lines(Inquiry& inquiry);

}  // namespace mbfl
