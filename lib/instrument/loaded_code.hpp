#pragma once

#include <functional>
#include <map>

#include "syntax/codebase.hpp"

namespace mbfl {

/// New texts for source files, by their names within the project.
using Rewrites = std::map<std::string, std::string>;

/// Sources that a test runner loads once, and then runs many mutants of.
struct LoadedCode {
  const Codebase& code;
  /// Whether no replay of a test would run the statement by itself.
  std::function<bool(const Node&)> runs_only_before_tests;
  bool is_watched = false;
};

}  // namespace mbfl
