#pragma once

#include <optional>
#include <set>

#include "history/tree_diff.hpp"
#include "platform/file_state.hpp"

namespace mbfl::history {

/// A file that differs between a past version and the present one.
struct ChangedFile {
  std::filesystem::path path;
  const FileState* past = nullptr;
  const SourceFile* source = nullptr;  ///< Null unless it is ranked.
  std::string text{};                  ///< What its edits are made in. Empty if it can only be undone whole.
};

/// The least that can be undone by itself.
struct Change {
  std::size_t file = 0;
  /// Without one, the whole file is undone. In a file that is compared by lines, it has only the edit.
  std::optional<Difference> difference{};
  const FileStates* package = nullptr;  ///< For an entry of a lock file, the files that go with it.
  Nodes statements{};                   ///< Those that it is held against, the nearest first.
  std::size_t size = 1;                 ///< Of what it takes away and brings back, in nodes or words.
  std::size_t hunk = 0;                 ///< Changes that lie close together have the same number.
  std::set<std::size_t> needs{};        ///< The changes that must be undone with it, for the names in it to be defined.
  bool is_renaming = false;             ///< Its hunk gives one property another name, in all places.
  bool is_in_moved_code = false;        ///< Another change takes all of that code away.
};

/// Indices of changes.
using ChangeSet = std::set<std::size_t>;

}  // namespace mbfl::history
