// What the benchmark asks about single source files.
#pragma once

#include <filesystem>
#include <vector>

#include "base/value.hpp"

namespace mbfl {

/// For each of `lines`, the first line of the location that holds it, or null.
Value locations_of(const std::filesystem::path& path, const std::vector<int>& lines);

/// The file's text with all probes in place and the lines of its unparsed statements, or else why it is refused.
Value instrumented_in_place(const std::filesystem::path& path);

}  // namespace mbfl
