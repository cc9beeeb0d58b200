#pragma once

#include "evidence/regression.hpp"
#include "history/delta.hpp"

namespace mbfl::history {

/// The files that undoing the changes makes different, with `first` ahead. Those of packages are left out.
std::vector<UndoneFile> undone_files(const ChangeSet& changes, const Delta& delta, const std::filesystem::path& first);

}  // namespace mbfl::history
