// What some paths hold in another version of a project, and making them hold it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

namespace mbfl {

struct FileState {
  enum class Kind : std::uint8_t { absent, file, program, link };

  Kind kind = Kind::absent;
  std::string content{};  ///< Of a link, its target.

  [[nodiscard]] bool exists() const { return kind != Kind::absent; }
  [[nodiscard]] bool is_file() const { return kind == Kind::file || kind == Kind::program; }
  bool operator==(const FileState&) const = default;
};

/// By absolute path. Every other path is as the disk has it.
using FileStates = std::map<std::filesystem::path, FileState>;

/// It follows no link. A folder, a device or a pipe counts as absent. Throws `Error` if a file is unreadable.
FileState state_at(const std::filesystem::path& path);

/// Whether a folder on the way from `base` to `name` is a link.
bool is_behind_link(const std::filesystem::path& base, const std::filesystem::path& name);

/// Replaces whatever is at `name` in `base`, a folder of our own. A file or a link on the way there becomes a folder,
/// so nothing outside `base` changes. Throws `Error`.
void put_state(const std::filesystem::path& base, const std::filesystem::path& name, const FileState& state);

}  // namespace mbfl
