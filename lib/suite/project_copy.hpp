#pragma once

#include <filesystem>
#include <string_view>

#include "system/deadline.hpp"

namespace mbfl::suite {

inline constexpr std::size_t max_project_files = 200'000;
inline constexpr std::uintmax_t max_project_bytes = std::uintmax_t{2} << 30;

/// Copies a project, but for .git. Installed packages are linked rather than copied, and their caches are left out.
/// A link into the project leads into the copy. Throws `Error` if the project is past the limits.
void copy_project(const std::filesystem::path& from, const std::filesystem::path& to, const Deadline& deadline);

/// Makes a new file with the old one's permissions, so that nothing is ever written through a link. Throws `Error`.
void replace_file(const std::filesystem::path& path, std::string_view text);

}  // namespace mbfl::suite
