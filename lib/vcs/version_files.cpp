#include "vcs/version_files.hpp"

#include <deque>

namespace mbfl {

namespace fs = std::filesystem;

bool VersionFiles::has_file(const fs::path& path) const {
  const fs::path real = without_links(path);
  const auto state = states_.find(real);
  return state != states_.end() ? state->second.is_file() : disk_.has_file(real);
}

std::string VersionFiles::read(const fs::path& path) const {
  const fs::path real = without_links(path);
  const auto state = states_.find(real);
  return state != states_.end() && state->second.is_file() ? state->second.content : disk_.read(real);
}

fs::path VersionFiles::without_links(const fs::path& path) const {
  // As in Linux.
  constexpr int max_links = 40;
  std::error_code ignored;
  const fs::path whole = absolute(path, ignored);
  std::deque<fs::path> steps(whole.begin(), whole.end());
  fs::path real;
  for (int links = 0; !steps.empty();) {
    const fs::path step = std::move(steps.front());
    steps.pop_front();
    if (step.empty() || step == ".") continue;
    real = step == ".." ? real.parent_path() : real / step;
    const auto state = states_.find(real);
    const fs::path target = state == states_.end()                        ? read_symlink(real, ignored)
                            : state->second.kind == FileState::Kind::link ? fs::path(state->second.content)
                                                                          : fs::path();
    if (target.empty() || ++links > max_links) continue;
    steps.insert(steps.begin(), target.begin(), target.end());
    real = real.parent_path();
  }
  return real;
}

}  // namespace mbfl
