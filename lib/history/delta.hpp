#pragma once

#include <deque>

#include "history/change.hpp"
#include "history/moves.hpp"
#include "syntax/codebase.hpp"
#include "vcs/lock_file.hpp"

namespace mbfl::history {

/// A past version of a project.
struct Version {
  Revision revision;
  std::vector<LockedPackage> packages{};  ///< Those that it gets in place of the installed ones.

  [[nodiscard]] FileStates files() const { return with_packages(revision.files, packages); }
};

/// The project with some changes undone.
struct Undo {
  FileStates files{};
  std::map<const SourceFile*, Edits> edits{};  ///< For the ranked files that are still there.
};

/// How the ranked files are compared. All others are compared by lines.
enum class Comparing { syntax, lines };

/// All that has changed since a version, in pieces that can be undone.
class Delta {
 public:
  /// The code and the version must outlive it. The paths of the code's modules start from `root`.
  Delta(const Codebase& code, const std::filesystem::path& root, const Version& version, Comparing comparing);
  Delta(const Delta&) = delete;
  Delta& operator=(const Delta&) = delete;
  ~Delta() = default;

  [[nodiscard]] Comparing comparing() const { return comparing_; }
  [[nodiscard]] const std::vector<Change>& changes() const { return changes_; }
  [[nodiscard]] const ChangedFile& file_of(const Change& change) const { return files_[change.file]; }
  /// Whether today's tests may need it just to load: a new file, definition or export, their configuration, or the
  /// end of a package's use.
  [[nodiscard]] bool may_serve_tests(const Change& change) const;

  /// With all that they need.
  [[nodiscard]] ChangeSet closure_of(ChangeSet changes) const;
  [[nodiscard]] Undo undo_of(const ChangeSet& changes) const;

 private:
  /// Null if it does not parse.
  const SourceFile* parse(const std::filesystem::path& path, std::string text);
  void add_file(ChangedFile changed, const std::vector<LockedPackage>& packages);
  bool compare_syntax(std::size_t file);
  void compare_lines(std::size_t file, std::string_view past);
  void add_difference(std::size_t file, Difference difference);
  void add_moves();
  void number_hunks();

  Comparing comparing_;
  std::vector<ChangedFile> files_;
  std::vector<Change> changes_;
  std::deque<SourceFile> past_sources_;
  std::map<std::size_t, const Node*> removed_;  ///< The source files that are gone, by their changes.
  Digests digests_;
};

}  // namespace mbfl::history
