#pragma once

#include <string_view>

namespace mbfl {

/// For example "0.1.0".
std::string_view version();

}  // namespace mbfl
