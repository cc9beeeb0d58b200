#pragma once

#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "platform/file_state.hpp"

namespace mbfl {

/// How a commit differs from the work tree.
struct Revision {
  std::string commit;
  FileStates files{};
  std::set<std::filesystem::path> untracked{};  ///< Those of the absent files that git does not know at all.
};

/// Whether a file is of interest.
using PathFilter = std::function<bool(const std::filesystem::path&)>;

/// A git repository, which is only ever read. Any function may throw `Error` if git fails.
class Repository {
 public:
  /// Throws `Error`, naming `about`, if `folder` is in none.
  Repository(const std::filesystem::path& folder, const std::filesystem::path& about);
  /// Nothing without git, or if HEAD has no file under `folder`. Since the user has not asked for a revision, a partial
  /// clone then fetches nothing.
  static std::optional<Repository> that_tracks(const std::filesystem::path& folder);

  [[nodiscard]] const std::filesystem::path& root() const { return root_; }
  /// What to tell the user of a shallow clone. Empty for any other.
  [[nodiscard]] std::string advice_on_depth() const;

  /// Throws `Error` if git knows no such revision.
  [[nodiscard]] std::string commit_named(const std::string& name) const;
  [[nodiscard]] std::string subject_of(const std::string& commit) const;
  /// Where the branch leaves the main one, or else its upstream. Nothing if that is HEAD.
  [[nodiscard]] std::optional<std::string> merge_base() const;
  /// From HEAD back along first parents, at most `count` commits that change something under `folder`.
  [[nodiscard]] std::vector<std::string> recent_commits(const std::filesystem::path& folder, std::size_t count) const;
  /// From `tip` back along first parents, those that `base` does not have.
  [[nodiscard]] std::vector<std::string> commits_between(const std::string& base, const std::string& tip) const;
  [[nodiscard]] std::vector<std::string> parents_of(const std::string& commit) const;

  [[nodiscard]] bool has_file(const std::string& commit, const std::filesystem::path& path) const;
  /// The wanted files under `folder` that differ, as a checkout would have them: with links, filters and submodules.
  [[nodiscard]] Revision revision(const std::string& commit, const std::filesystem::path& folder,
                                  const PathFilter& is_wanted) const;

 private:
  [[nodiscard]] std::string git(std::vector<std::string> arguments, const std::filesystem::path& index = {}) const;
  /// The first line of the output. Nothing if git fails.
  [[nodiscard]] std::optional<std::string> ask(std::vector<std::string> arguments) const;
  [[nodiscard]] FileStates check_out(const std::string& commit, const std::vector<std::string>& names) const;

  std::filesystem::path root_;
  bool may_fetch_ = true;
};

}  // namespace mbfl
