// An oracle that is the program itself, as git has it at some revision.
#include <fmt/format.h>

#include <sstream>

#include "oracle/authority.hpp"
#include "system/process.hpp"
#include "value/tokens.hpp"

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

/// Reads a revision's files without checking it out. What it lacks, such as node_modules, comes from the disk.
class Revision final : public FileSystem {
 public:
  Revision(const fs::path& inside, const std::string& name) : name_(name), root_(inside.parent_path()) {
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

  [[nodiscard]] bool has_file(const fs::path& path) const override { return blobs_.contains(path); }
  [[nodiscard]] const FileSystem* fallback() const override { return &disk_; }

  [[nodiscard]] std::string read(const fs::path& path) const override {
    const auto blob = blobs_.find(path);
    return blob == blobs_.end() ? FileSystem::read(path)
                                : git({"cat-file", "blob", blob->second}, path, "git cannot read it");
  }

  [[nodiscard]] std::string label(const std::string& name) const override { return name + " at " + name_; }

  /// Lines that were added or changed since, and the neighbours of those that were removed.
  [[nodiscard]] std::set<int> changed_lines(const Module& module) const {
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

  /// The files of a submodule come from the disk, which is sound only if it is as it was.
  void require_unchanged_submodule(const Module& module) const {
    for (const fs::path& submodule : submodules_) {
      if (module.path.native().starts_with(submodule.native() + "/"))
        (void)git(
            {"diff-index", "--quiet", commit_, "--", submodule}, submodule,
            fmt::format(
                "this submodule has changed since `{}`; check that revision out elsewhere, and give it as --oracle",
                name_));
    }
  }

 private:
  static std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

  [[nodiscard]] std::string git(std::vector<std::string> arguments, const fs::path& about,
                                const std::string& failure) const {
    arguments.insert(arguments.begin(), {"git", "--literal-pathspecs", "--no-optional-locks", "-C", root_});
    Finished finished = run_to_end({.arguments = std::move(arguments), .unset_variables = misleading_variables()});
    if (finished.status != 0)
      throw Error(about, failure + (finished.errors.empty() ? "" : " (" + first_line(finished.errors) + ")"));
    return std::move(finished.output);
  }

  FileSystem disk_;
  std::string name_;
  fs::path root_;
  std::string commit_;
  std::map<fs::path, std::string> blobs_;
  std::vector<fs::path> submodules_;
};

}  // namespace

Oracle Oracle::from_revision(const Program& program, const std::string& revision) {
  const Codebase& code = codebase_of(program);
  const fs::path& main = code.modules().front().path;
  const Revision files(main, revision);
  std::vector<Module> modules = load_modules(files.read(main), code.main_file().name(), {}, files);
  if (std::ranges::none_of(modules, [&](const Module& module) { return files.has_file(module.path); })) {
    throw Error(code.main_file().name(),
                fmt::format("git has none of the program's files at `{}`; if they were renamed or are "
                            "build output, make that revision elsewhere and give it as --oracle",
                            revision));
  }
  for (const Module& module : modules) files.require_unchanged_submodule(module);
  const auto text_of = [](const Module& module) { return module.file->text(); };
  if (!files.has_file(main) && std::ranges::equal(modules, code.modules(), {}, text_of, text_of)) {
    throw Error(
        code.main_file().name(),
        fmt::format("git has no such file at `{}`, and what it loads has not changed; if it was renamed, save the "
                    "old one and give that as --oracle",
                    revision));
  }
  const auto authority = correct_program(std::make_shared<Codebase>(std::move(modules), code.entry()));
  for (const Module& module : code.modules()) authority->changed_lines[module.path] = files.changed_lines(module);
  return oracle_of(authority);
}

}  // namespace mbfl
