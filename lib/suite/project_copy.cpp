#include "suite/project_copy.hpp"

#include <fmt/core.h>

#include <fstream>

#include "mbfl/error.hpp"

namespace mbfl::suite {
namespace {

namespace fs = std::filesystem;

class Copier {
 public:
  Copier(fs::path from, fs::path to, const Deadline& deadline)
      : from_(std::move(from)), to_(std::move(to)), deadline_(deadline) {}

  void copy_folder(const fs::path& source, const fs::path& target) {
    fs::create_directories(target);
    for (const auto& entry : fs::directory_iterator(source, fs::directory_options::skip_permission_denied)) {
      deadline_.check();
      const fs::path name = entry.path().filename();
      // The temporary folder may lie inside the project.
      if (name == ".git" ||
          (name.native().starts_with("mbfl-") && to_.native().starts_with(entry.path().native() + "/")))
        continue;
      if (name == "node_modules" && entry.is_directory()) {
        link_packages(entry.path(), target / name);
      } else if (entry.is_symlink()) {
        fs::create_symlink(destination_of(entry.path()), target / name);
      } else if (entry.is_directory()) {
        copy_folder(entry.path(), target / name);
      } else if (entry.is_regular_file()) {
        count(entry.file_size());
        fs::copy_file(entry.path(), target / name);
      }
    }
  }

  /// A folder of our own, since runners keep caches in it.
  void link_packages(const fs::path& source, const fs::path& target) {
    fs::create_directories(target);
    for (const auto& entry : fs::directory_iterator(source)) {
      const std::string name = entry.path().filename();
      if (name == ".cache" || name == ".tmp" || name.starts_with(".vite")) continue;
      if ((name == ".bin" || name.starts_with('@')) && entry.is_directory()) {
        link_packages(entry.path(), target / name);
      } else if (!entry.is_symlink() && entry.is_regular_file()) {
        fs::copy_file(entry.path(), target / name);
      } else if (!entry.is_symlink() && name != ".pnpm" && name != ".store" &&
                 !fs::exists(entry.path() / "package.json") && entry.is_directory()) {
        copy_folder(entry.path(), target / name);  // No package, but what some tool has generated, and may again.
      } else {
        fs::create_symlink(entry.is_symlink() ? destination_of(entry.path()) : entry.path(), target / name);
      }
    }
  }

 private:
  [[nodiscard]] fs::path destination_of(const fs::path& link) const {
    std::error_code error;
    const fs::path named = link.parent_path() / fs::read_symlink(link);
    fs::path real = fs::weakly_canonical(named, error);
    if (error) real = named.lexically_normal();
    const fs::path inside = real.lexically_relative(from_);
    return *inside.begin() == ".." ? real : to_ / inside;
  }

  void count(std::uintmax_t bytes) {
    if (++files_ <= max_project_files && (bytes_ += bytes) <= max_project_bytes) return;
    throw Error(from_.string(),
                fmt::format("too large to copy: the limit is {} files and {} GiB outside node_modules and .git",
                            max_project_files, max_project_bytes >> 30));
  }

  fs::path from_;
  fs::path to_;
  const Deadline& deadline_;
  std::size_t files_ = 0;
  std::uintmax_t bytes_ = 0;
};

}  // namespace

void copy_project(const fs::path& from, const fs::path& to, const Deadline& deadline) {
  try {
    Copier copier(from, to, deadline);
    copier.copy_folder(from, to);
    // Node.js also looks for packages in the folders above.
    for (fs::path source = from, target = to; source.has_relative_path() && source.filename() == target.filename();) {
      source = source.parent_path();
      target = target.parent_path();
      if (fs::is_directory(source / "node_modules"))
        copier.link_packages(source / "node_modules", target / "node_modules");
    }
  } catch (const fs::filesystem_error& error) {
    throw Error(error.path1().string(), "cannot copy it to a temporary folder: " + error.code().message());
  }
}

void replace_file(const fs::path& path, std::string_view text) {
  std::error_code ignored;
  const fs::file_status before = fs::status(path, ignored);
  fs::remove(path, ignored);
  fs::create_directories(path.parent_path(), ignored);
  std::ofstream file(path, std::ios::binary);
  file << text;
  file.close();
  if (!file) throw Error(path.string(), "cannot write: " + std::generic_category().message(errno));
  if (fs::exists(before)) fs::permissions(path, before.permissions(), ignored);
}

}  // namespace mbfl::suite
