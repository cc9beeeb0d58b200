#pragma once

#include <filesystem>
#include <mbfl/program.hpp>
#include <string_view>

namespace mbfl {

/// In a glob, `*` and `?` stay within a folder's name, `**` spans folders, and `{a,b}` is either. A glob also matches
/// all that is in a folder it matches, and one without a slash matches at any depth.
bool matches_glob(std::string_view glob, const std::string& path);

/// Whether `file` is to be mutated and ranked. Globs may be relative to `root` or to the working directory.
bool is_selected(const std::filesystem::path& file, const std::filesystem::path& root, const FileSelection& selection);

}  // namespace mbfl
