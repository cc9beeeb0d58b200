#include "platform/file_state.hpp"

#include "base/text_file.hpp"
#include "mbfl/error.hpp"
#include "platform/files.hpp"

namespace mbfl {

namespace fs = std::filesystem;

FileState state_at(const fs::path& path) {
  std::error_code ignored;
  const fs::file_status status = symlink_status(path, ignored);
  if (is_symlink(status)) return {FileState::Kind::link, read_symlink(path, ignored)};
  if (!is_regular_file(status)) return {};
  const bool is_program = (status.permissions() & fs::perms::owner_exec) != fs::perms::none;
  return {is_program ? FileState::Kind::program : FileState::Kind::file, read_file(path, SIZE_MAX)};
}

bool is_behind_link(const fs::path& base, const fs::path& name) {
  fs::path folder = base;
  for (const fs::path& step : name.parent_path()) {
    if (std::error_code ignored; is_symlink(folder /= step, ignored)) return true;
  }
  return false;
}

void put_state(const fs::path& base, const fs::path& name, const FileState& state) {
  std::error_code error;
  fs::path folder = base;
  for (const fs::path& step : name.parent_path()) {
    if (!is_directory(symlink_status(folder /= step, error))) remove(folder, error);
  }
  make_folder(folder);
  const fs::path path = base / name;
  remove_tree(path);
  error.clear();
  if (state.is_file()) replace_file(path, state.content);
  if (state.kind == FileState::Kind::program) permissions(path, fs::perms::owner_exec, fs::perm_options::add, error);
  if (state.kind == FileState::Kind::link) create_symlink(state.content, path, error);
  if (error) throw Error(path.string(), "cannot write: " + error.message());
}

}  // namespace mbfl
