#pragma once

#include <filesystem>

#include "platform/process.hpp"

namespace mbfl {

/// Runs git in `folder`, taking no locks. Throws `Error` as `run_to_end` does.
Finished run_git(const std::filesystem::path& folder, std::vector<std::string> arguments);

/// The outermost files and folders under `folder` that git ignores. None without git, or outside a repository.
std::vector<std::filesystem::path> ignored_in(const std::filesystem::path& folder);

}  // namespace mbfl
