#pragma once

#include <filesystem>
#include <optional>

#include "platform/process.hpp"

namespace mbfl {

/// A new folder in TMPDIR. It is removed with the object, or soon after the process is killed.
class TemporaryFolder {
 public:
  /// Throws `Error` if there is no room.
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  std::optional<Process> janitor_;
};

}  // namespace mbfl
