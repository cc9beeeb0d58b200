#pragma once

#include "history/delta.hpp"

namespace mbfl::history {

/// A project and its history.
struct ProjectHistory {
  const Repository& repository;
  std::filesystem::path folder;  ///< Only the files under it take their past states.
  PathFilter is_versioned;       ///< False for the tests, which stay as they are today.

  [[nodiscard]] Revision revision(const std::string& commit) const {
    return repository.revision(commit, folder, is_versioned);
  }
};

/// The commit after `good` that has made those changes, also if the code has since moved. Empty if they are not
/// committed. `first_bad` is the commit at which the tests began to fail, if that is known.
std::string commit_that_made(const ChangeSet& changes, const Delta& delta, const Codebase& code,
                             const ProjectHistory& project, const std::string& good, const std::string& first_bad);

}  // namespace mbfl::history
