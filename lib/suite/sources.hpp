#pragma once

#include <filesystem>
#include <memory>

#include "syntax/codebase.hpp"
#include "system/deadline.hpp"

namespace mbfl::suite {

/// Whether its name or folder marks a file as part of the tests or of their configuration.
bool looks_like_test_code(const std::string& name);

/// The JavaScript files under `folder`, by their names within it, but for packages and hidden folders.
std::vector<std::string> javascript_in(const std::filesystem::path& folder);

/// A project's source files. Each `Module::path` is relative to the project.
struct Sources {
  std::unique_ptr<Codebase> code;     ///< Null if there are none.
  std::vector<std::string> unusable;  ///< Why each of the others cannot be read.
};

/// Reads the files of those names from `copy`. Results name them as they stand in `project`.
Sources read_sources(const std::vector<std::string>& names, const std::filesystem::path& copy,
                     const std::filesystem::path& project, const Deadline& deadline);

/// `modules` alone, numbered anew. Null if there are none.
std::unique_ptr<Codebase> codebase_from(std::vector<Module> modules);

}  // namespace mbfl::suite
