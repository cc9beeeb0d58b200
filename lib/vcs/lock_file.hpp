// The packages that a revision's lock file names, in place of those that are installed.
#pragma once

#include "vcs/repository.hpp"

namespace mbfl {

struct LockedPackage {
  std::filesystem::path lock_file;
  std::string key;   ///< Its entry there, such as "node_modules/left-pad".
  FileStates files;  ///< Where it is installed.
};

struct LockedPackages {
  std::vector<LockedPackage> found{};
  std::string lacking{};  ///< For a note: a lock file that has changed, and what could not be had. Empty if none.
};

/// It knows npm's lock files, and takes packages from npm's cache alone. It fetches nothing.
LockedPackages locked_packages_of(const Revision& revision);

/// `files`, with those of the packages.
FileStates with_packages(FileStates files, const std::vector<LockedPackage>& packages);

}  // namespace mbfl
