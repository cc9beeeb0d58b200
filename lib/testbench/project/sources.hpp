#pragma once

#include <filesystem>
#include <memory>

#include "platform/deadline.hpp"
#include "syntax/codebase.hpp"
#include "testbench/project/inventory.hpp"
#include "testbench/project/project_view.hpp"

namespace mbfl::suite {

/// A project's source files. Each `Module::path` is relative to the project.
struct Sources {
  std::unique_ptr<Codebase> code;  ///< Null if there are none.
  Reasons unusable;                ///< Why each of the others cannot be read.
};

/// Reads the files of those names from `view`. Results name them as they stand in `project`.
Sources read_sources(const std::vector<std::string>& names, const ProjectView& view,
                     const std::filesystem::path& project, const Deadline& deadline);

/// `modules` alone, numbered anew. Null if there are none.
std::unique_ptr<Codebase> codebase_from(std::vector<Module> modules);

}  // namespace mbfl::suite
