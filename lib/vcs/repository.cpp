#include "vcs/repository.hpp"

#include <fmt/format.h>

#include <sstream>

#include "mbfl/error.hpp"
#include "platform/files.hpp"
#include "platform/temporary_folder.hpp"
#include "vcs/git.hpp"

namespace mbfl {
namespace {

namespace fs = std::filesystem;

/// A revision's differing files are held in memory.
constexpr std::size_t max_differing_files = 20'000;
constexpr std::uintmax_t max_differing_bytes = std::uintmax_t{512} << 20;
/// So that a command line stays within the system's limit.
constexpr std::size_t names_in_a_call = 200;

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

std::string with_cause(const std::string& failure, const Finished& git) {
  return git.errors.empty() ? failure : fmt::format("{} ({})", failure, first_line(git.errors));
}

struct TreeEntry {
  std::string type;
  std::string id;
};

std::map<std::string, TreeEntry> entries_in(const std::string& listing) {
  std::map<std::string, TreeEntry> entries;
  for (const std::string& record : records_in(listing)) {
    std::string mode;
    TreeEntry& entry = entries[record.substr(record.find('\t') + 1)];
    std::istringstream(record) >> mode >> entry.type >> entry.id;
  }
  return entries;
}

}  // namespace

Repository::Repository(const fs::path& folder, const fs::path& about) {
  const Finished top = run_git(folder, {"rev-parse", "--show-toplevel"});
  if (top.status != 0) throw Error(about, with_cause("it is not in a git repository that can be used", top));
  root_ = top.output.substr(0, top.output.rfind('\n'));
}

std::optional<Repository> Repository::that_tracks(const fs::path& folder) {
  if (!find_on_path("git") || run_git(folder, {"ls-tree", "--name-only", "HEAD"}).output.empty()) return std::nullopt;
  Repository repository(folder, folder);
  repository.may_fetch_ = false;
  return repository;
}

std::string Repository::advice_on_depth() const {
  return ask({"rev-parse", "--is-shallow-repository"}) == "true"
             ? "this clone is shallow, so deepen it with `git fetch --unshallow`, or in GitHub Actions check out with "
               "`fetch-depth: 0`"
             : "";
}

std::string Repository::commit_named(const std::string& name) const {
  const auto object_named = [&](const std::string& revision) {
    return ask({"rev-parse", "--verify", "--quiet", "--end-of-options", revision});
  };
  // In two steps, since a suffix would be part of the text in `:/text`.
  const auto object = object_named(name);
  if (const auto commit = object ? object_named(*object + "^{commit}") : std::nullopt) return *commit;
  const std::string advice = advice_on_depth();
  throw Error(root_, fmt::format("git knows no revision `{}`{}{}", name, advice.empty() ? "" : "; ", advice));
}

std::string Repository::subject_of(const std::string& commit) const {
  return first_line(git({"log", "-1", "--no-show-signature", "--encoding=UTF-8", "--format=%s", commit, "--"}));
}

std::optional<std::string> Repository::merge_base() const {
  const std::string head = commit_named("HEAD");
  for (const char* branch : {"origin/HEAD", "origin/main", "origin/master", "main", "master", "@{upstream}"}) {
    if (auto base = ask({"merge-base", "HEAD", branch}); base && base != head) return base;
  }
  return std::nullopt;
}

std::vector<std::string> Repository::recent_commits(const fs::path& folder, std::size_t count) const {
  return records_in(git({"rev-list", "--first-parent", fmt::format("-{}", count), "HEAD", "--", folder}), '\n');
}

std::vector<std::string> Repository::commits_between(const std::string& base, const std::string& tip) const {
  return records_in(git({"rev-list", "--first-parent", base + ".." + tip, "--"}), '\n');
}

std::vector<std::string> Repository::parents_of(const std::string& commit) const {
  return records_in(git({"rev-parse", commit + "^@"}), '\n');
}

bool Repository::has_file(const std::string& commit, const fs::path& path) const {
  return is_within(path, root_) && ask({"cat-file", "-t", commit + ":" + path.lexically_relative(root_).native()});
}

Revision Repository::revision(const std::string& commit, const fs::path& folder, const PathFilter& is_wanted) const {
  Revision revision{commit};
  const auto entries = entries_in(git({"ls-tree", "-r", "-z", commit, "--", folder}));
  std::vector<std::string> names;
  // Unlike `git diff`, this never writes the index. Counting lines makes it pass over files that were only touched.
  for (const std::string& record : records_in(git(
           {"diff-index", "--numstat", "-z", "--no-renames", "--ignore-submodules=untracked", commit, "--", folder}))) {
    const std::string name = record.substr(record.find('\t', record.find('\t') + 1) + 1);
    const fs::path path = root_ / name;
    const auto entry = entries.find(name);
    if (!is_wanted(path)) continue;
    if (entry == entries.end()) {
      revision.files[path] = {};
    } else if (entry->second.type != "commit") {
      names.push_back(name);
    } else if (std::error_code ignored; exists(path / ".git", ignored)) {
      const Repository submodule(path, path);
      if (submodule.root_ == path)
        revision.files.merge(submodule.revision(submodule.commit_named(entry->second.id), path, is_wanted).files);
    }
  }
  for (const std::string& name :
       records_in(git({"ls-files", "-z", "--others", "--exclude-standard", "--exclude=node_modules", "--", folder}))) {
    // A name that ends so is that of another repository.
    if (name.ends_with('/') || entries.contains(name) || !is_wanted(root_ / name)) continue;
    revision.files[root_ / name] = {};
    revision.untracked.insert(root_ / name);
  }
  if (names.size() > max_differing_files)
    throw Error(root_, fmt::format("more than the limit of {} files differ from {:.7}", max_differing_files, commit));
  revision.files.merge(check_out(commit, names));
  return revision;
}

FileStates Repository::check_out(const std::string& commit, const std::vector<std::string>& names) const {
  if (names.empty()) return {};
  const TemporaryFolder folder;
  const fs::path index = folder.path() / "index";
  const fs::path tree = folder.path() / "tree" / "";
  (void)git({"read-tree", commit}, index);
  for (auto next = names.begin(); next != names.end();) {
    std::vector<std::string> arguments{"checkout-index", "--prefix=" + tree.native(), "--"};
    while (next != names.end() && arguments.size() < names_in_a_call) arguments.push_back(*next++);
    (void)git(std::move(arguments), index);
  }
  FileStates files;
  std::uintmax_t bytes = 0;
  for (const std::string& name : names) {
    std::error_code ignored;
    if (is_regular_file(symlink_status(tree / name, ignored))) bytes += file_size(tree / name, ignored);
    if (bytes > max_differing_bytes)
      throw Error(root_,
                  fmt::format("more than the limit of {} MiB differ from {:.7}", max_differing_bytes >> 20, commit));
    FileState state = state_at(tree / name);
    if (is_behind_link(root_, name) || state != state_at(root_ / name)) files[root_ / name] = std::move(state);
  }
  return files;
}

std::string Repository::git(std::vector<std::string> arguments, const fs::path& index) const {
  const std::string failure = fmt::format("`git {}` fails", arguments.front());
  if (!may_fetch_) arguments.insert(arguments.begin(), {"-c", "protocol.allow=never"});
  Finished finished = run_git(root_, std::move(arguments), index);
  const bool needs_fetch = finished.errors.find("promisor remote") != std::string::npos && !may_fetch_;
  if (finished.status != 0 && needs_fetch)
    throw Error(root_, "this partial clone lacks past files; with --since, git may fetch them");
  if (finished.status != 0) throw Error(root_, with_cause(failure, finished));
  return std::move(finished.output);
}

std::optional<std::string> Repository::ask(std::vector<std::string> arguments) const {
  const Finished finished = run_git(root_, std::move(arguments));
  return finished.status == 0 ? std::optional(first_line(finished.output)) : std::nullopt;
}

}  // namespace mbfl
