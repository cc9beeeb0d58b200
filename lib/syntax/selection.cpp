#include "syntax/selection.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <span>

namespace mbfl {
namespace {

namespace fs = std::filesystem;
using Names = std::span<const std::string>;

std::vector<std::string> names_in(const fs::path& path) {
  std::vector<std::string> names;
  for (const fs::path& name : path) {
    if (!name.empty() && name != ".") names.push_back(name);
  }
  return names;
}

bool starts_to_match(Names glob, Names path) {
  if (glob.empty()) return true;
  if (glob.front() == "**" && starts_to_match(glob.subspan(1), path)) return true;
  if (path.empty() || fnmatch(glob.front().c_str(), path.front().c_str(), 0) != 0) return false;
  return starts_to_match(glob.subspan(glob.front() == "**" ? 0 : 1), path.subspan(1));
}

}  // namespace

bool matches_glob(std::string_view glob, const std::string& path) {
  const auto close = glob.find('}');
  const auto open = glob.rfind('{', close);
  if (close == std::string_view::npos || open == std::string_view::npos) {
    const std::string prefix = glob.find('/') == std::string_view::npos ? "**/" : "";
    return starts_to_match(names_in(prefix + std::string(glob)), names_in(path));
  }
  for (std::size_t from = open + 1, to = 0; from <= close; from = to + 1) {
    to = std::min(glob.find(',', from), close);
    const std::string one = std::string(glob).replace(open, close + 1 - open, glob.substr(from, to - from));
    if (matches_glob(one, path)) return true;
  }
  return false;
}

bool is_selected(const fs::path& file, const fs::path& root, const FileSelection& selection) {
  std::error_code ignored;
  const std::string from_root = file.lexically_proximate(root);
  const std::string from_here = file.lexically_proximate(fs::current_path(ignored));
  const auto matches = [&](const std::string& glob) {
    return glob.starts_with('/') ? matches_glob(glob, file)
                                 : matches_glob(glob, from_root) || matches_glob(glob, from_here);
  };
  if (std::ranges::any_of(selection.exclude, matches)) return false;
  const bool is_dependency = matches_glob("node_modules", from_root);
  if (selection.include.empty()) return !is_dependency;
  return std::ranges::any_of(selection.include, [&](const std::string& glob) {
    return matches(glob) && (!is_dependency || glob.find("node_modules") != std::string::npos);
  });
}

}  // namespace mbfl
