#pragma once

#include <span>
#include <string>

#include "base/tokens.hpp"

namespace mbfl {

/// Lines `[first, last)` of a file become `text`.
struct Replacement {
  std::size_t first;
  std::size_t last;
  std::string text;
};

/// Whether the file is there before and after.
enum class FileChange { edited, created, deleted };

/// As `git apply` takes it. The replacements are in order.
std::string unified_diff(const std::string& name, const Pieces& lines, std::span<const Replacement> replacements,
                         FileChange change = FileChange::edited);

}  // namespace mbfl
