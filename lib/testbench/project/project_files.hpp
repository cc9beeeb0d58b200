// Walks a project without going into what is large and of no interest.
#pragma once

#include <cstdint>
#include <set>

#include "testbench/project/project.hpp"

namespace mbfl::suite {

using Paths = std::set<std::filesystem::path>;

/// An ignored folder with more is data or a cache, not the output of a build.
inline constexpr std::size_t max_ignored_entries = 10'000;

struct SizeLimit {
  std::size_t entries = SIZE_MAX;
  std::uintmax_t bytes = UINTMAX_MAX;
};

/// The names of the files under `folder`, in order, but for links, packages, .git and what is in `skipped`.
std::vector<std::string> files_in(const std::filesystem::path& folder, const Paths& skipped = {});

/// Whether the file or folder is past the limit, with any packages in it. It looks no further than it must.
bool is_larger_than(const SizeLimit& limit, const std::filesystem::path& path);

/// The files and folders that git ignores and that are past the limit, but for packages.
Paths large_ignored_in(const Project& project, const SizeLimit& limit);

}  // namespace mbfl::suite
