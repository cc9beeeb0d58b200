#pragma once

#include "platform/deadline.hpp"
#include "testbench/project/project_files.hpp"

namespace mbfl::suite {

inline constexpr std::size_t max_project_files = 200'000;
inline constexpr std::uintmax_t max_project_bytes = std::uintmax_t{2} << 30;

struct CopyRules {
  Paths linked{};  ///< These get a link in place of a copy.
  /// Whether packages get one too. They then find the original project, not the copy, from their own paths.
  bool links_packages = false;
};

/// Copies a project, but for .git, the caches in node_modules and what cannot be read. The files of packages are hard
/// links where they can be. A link into the project leads into the copy. Throws `Error` if it is past the limits.
void copy_project(const std::filesystem::path& from, const std::filesystem::path& to, const CopyRules& rules,
                  const Deadline& deadline);

}  // namespace mbfl::suite
