#include "testbench/project/project_files.hpp"

#include <algorithm>

#include "base/tokens.hpp"
#include "platform/files.hpp"
#include "vcs/git.hpp"

namespace mbfl::suite {
namespace {

namespace fs = std::filesystem;

enum class Next { enter, skip, stop };

bool belongs_to_a_tool(const fs::path& path) {
  return is_among(path.filename().native(), "node_modules .git .yarn .tap");
}

/// Follows no links, passes over what it cannot read, and reads no more of a huge folder than it must.
/// False if `visit` has stopped it.
template <typename Visit>
bool walk_folder(const fs::path& folder, const Visit& visit) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); entry != end(entry); entry.increment(error)) {
    const Next next = visit(*entry);
    const bool enters = next == Next::enter && is_plain_folder(*entry);
    if (next == Next::stop || (enters && !walk_folder(entry->path(), visit))) return false;
  }
  return true;
}

bool exceeds(const SizeLimit& limit, const fs::path& path, Next at_packages) {
  SizeLimit seen{0, 0};
  const auto count = [&](const fs::directory_entry& entry) {
    if (limit.bytes < UINTMAX_MAX && is_plain_file(entry)) {
      std::error_code error;
      const std::uintmax_t bytes = entry.file_size(error);
      seen.bytes += error ? 0 : bytes;
    }
    if (++seen.entries > limit.entries || seen.bytes > limit.bytes) return Next::stop;
    return belongs_to_a_tool(entry.path()) ? at_packages : Next::enter;
  };
  std::error_code ignored;
  const fs::directory_entry top(path, ignored);
  return !top.is_symlink(ignored) && (count(top) == Next::stop || !walk_folder(path, count));
}

}  // namespace

std::vector<std::string> files_in(const fs::path& folder, const Paths& skipped) {
  std::vector<std::string> names;
  const std::size_t start = (folder / "").native().size();
  walk_folder(folder, [&](const fs::directory_entry& entry) {
    if (belongs_to_a_tool(entry.path()) || skipped.contains(entry.path())) return Next::skip;
    if (is_plain_file(entry)) names.push_back(entry.path().native().substr(start));
    return Next::enter;
  });
  std::ranges::sort(names);
  return names;
}

bool is_larger_than(const SizeLimit& limit, const fs::path& path) { return exceeds(limit, path, Next::enter); }

Paths large_ignored_in(const Project& project, const SizeLimit& limit) {
  Paths large;
  // Most projects are small, and need no call of git.
  if (!exceeds(limit, project.root, Next::skip)) return large;
  for (fs::path& path : ignored_in(project.root)) {
    if (path.filename() != "node_modules" && !is_within(project.folder, path) && exceeds(limit, path, Next::skip))
      large.insert(std::move(path));
  }
  return large;
}

}  // namespace mbfl::suite
