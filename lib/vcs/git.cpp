#include "vcs/git.hpp"

#include <sstream>

namespace mbfl {
namespace {

namespace fs = std::filesystem;

/// Git sets GIT_DIR for its hooks, and that alone would make the folder where we start git the top of the work tree.
std::vector<std::string> misleading_variables() {
  const bool names_repository =
      environment_variable("GIT_DIR").starts_with('/') && environment_variable("GIT_WORK_TREE").starts_with('/');
  if (names_repository) return {"GIT_DIFF_OPTS"};
  return {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_DIFF_OPTS"};
}

}  // namespace

Finished run_git(const fs::path& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"git", "--literal-pathspecs", "--no-optional-locks", "-C", folder});
  return run_to_end({.arguments = std::move(arguments), .unset_variables = misleading_variables()});
}

std::vector<fs::path> ignored_in(const fs::path& folder) {
  if (!find_on_path("git")) return {};
  std::istringstream names(
      run_git(folder, {"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"}).output);
  std::vector<fs::path> paths;
  for (std::string name; std::getline(names, name, '\0');) {
    if (name.ends_with('/')) name.pop_back();
    // A folder that is itself ignored lists itself.
    if (name != ".") paths.push_back(folder / name);
  }
  return paths;
}

}  // namespace mbfl
