#pragma once

#include <string_view>
#include <vector>

namespace mbfl::duktape {

/// The text of each script in builtins/. The build generates this function.
std::vector<std::string_view> embedded_builtins();

}  // namespace mbfl::duktape
