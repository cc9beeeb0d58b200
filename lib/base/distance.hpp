#pragma once

#include <string_view>

namespace mbfl {

/// How many tokens, and pairs of neighbouring tokens, one output has and the other lacks. Layout does not count.
/// Zero only for equal texts. Takes linear time.
int output_distance(std::string_view a, std::string_view b);

/// What is left of each without the tokens that both start and end with. If nothing is left of `a`, both keep the
/// token before.
std::pair<std::string_view, std::string_view> differing_parts(std::string_view a, std::string_view b);

}  // namespace mbfl
