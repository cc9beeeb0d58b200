#pragma once

#include "search/inquiry.hpp"

namespace mbfl {

/// Where several lines have a repair and no input tells them apart, adjusts the repairs' costs by how much the
/// repaired program looks like one that somebody meant to write.
void weigh_rival_repairs(Inquiry& inquiry);

}  // namespace mbfl
