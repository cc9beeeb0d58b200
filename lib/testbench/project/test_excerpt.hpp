#pragma once

#include <string>
#include <string_view>

namespace mbfl::suite {

/// The lines of a test that lead up to `line`, where it failed. If that is 0, the first lines after its name.
std::string excerpt_of_test(std::string_view file_text, std::string_view name, int line);

}  // namespace mbfl::suite
