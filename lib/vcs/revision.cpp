#include "vcs/revision.hpp"

#include <fmt/format.h>

#include <sstream>

#include "base/tokens.hpp"
#include "mbfl/error.hpp"
#include "platform/files.hpp"
#include "vcs/git.hpp"

namespace mbfl {
namespace {

namespace fs = std::filesystem;

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

}  // namespace

Revision::Revision(const fs::path& inside, const std::string& name) : name_(name), root_(inside.parent_path()) {
  const std::string top =
      git({"rev-parse", "--show-toplevel"}, inside, "it is not in a git repository that can be used");
  root_ = top.substr(0, top.rfind('\n'));
  const auto object_named = [&](const std::string& revision) {
    return first_line(git({"rev-parse", "--verify", "--quiet", "--end-of-options", revision}, root_,
                          fmt::format("git knows no revision `{}`", name)));
  };
  // In two steps, since a suffix would be part of the text in `:/text`.
  commit_ = object_named(object_named(name) + "^{commit}");
  std::istringstream entries(
      git({"ls-tree", "-r", "-z", "--full-tree", commit_}, root_, "git cannot list the revision"));
  std::string mode;
  std::string type;
  std::string id;
  for (std::string path; entries >> mode >> type >> id && entries.ignore() && std::getline(entries, path, '\0');) {
    if (mode.starts_with("100")) blobs_[root_ / path] = id;
    if (type == "commit") submodules_.push_back(root_ / path);
  }
}

std::string Revision::read(const fs::path& path) const {
  const auto blob = blobs_.find(path);
  return blob == blobs_.end() ? FileSystem::read(path)
                              : git({"cat-file", "blob", blob->second}, path, "git cannot read it");
}

std::set<int> Revision::changed_lines(const Module& module) const {
  std::set<int> lines;
  if (!blobs_.contains(module.path)) return lines;
  const std::string diff = git({"diff-index", "--patch", "--unified=0", "--text", commit_, "--", module.path},
                               module.path, "git cannot compare it");
  for (const std::string_view line : lines_of(diff)) {
    if (!line.starts_with("@@ ")) continue;
    std::istringstream range(std::string(line.substr(line.find('+') + 1)));
    int first = 0;
    int count = 1;
    if (range >> first && range.get() == ',') range >> count;
    for (int i = 0; i < (count == 0 ? 2 : count); ++i) lines.insert(first + i);
  }
  return lines;
}

void Revision::require_unchanged_submodule(const Module& module) const {
  for (const fs::path& submodule : submodules_) {
    if (is_within(module.path, submodule))
      (void)git({"diff-index", "--quiet", commit_, "--", submodule}, submodule,
                fmt::format(
                    "this submodule has changed since `{}`; check that revision out elsewhere, and give it as --oracle",
                    name_));
  }
}

std::string Revision::git(std::vector<std::string> arguments, const fs::path& about, const std::string& failure) const {
  Finished finished = run_git(root_, std::move(arguments));
  if (finished.status != 0)
    throw Error(about, failure + (finished.errors.empty() ? "" : " (" + first_line(finished.errors) + ")"));
  return std::move(finished.output);
}

}  // namespace mbfl
