#include "platform/mirror.hpp"

#include "platform/files.hpp"

namespace mbfl {

Mirror::Mirror(const std::filesystem::path& file) : file_(file) {
  for (std::filesystem::path own = file; own.has_relative_path(); own = own.parent_path()) {
    make_folder(path_of(own.parent_path()));
    for (const std::filesystem::path& entry : entries_of(own.parent_path())) {
      std::error_code ignored;
      if (entry != own) create_symlink(entry, path_of(entry), ignored);
    }
  }
}

std::filesystem::path Mirror::path_of(const std::filesystem::path& real) const {
  return folder_.path() / "root" / real.relative_path();
}

void Mirror::show(std::string_view text) const { replace_file(path_of(file_), text); }

}  // namespace mbfl
