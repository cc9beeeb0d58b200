#pragma once

#include "platform/file_state.hpp"
#include "syntax/file_system.hpp"

namespace mbfl {

/// The disk, with some files in other states. A module that only the disk has, such as a new script that calls the
/// program, is still found there.
class VersionFiles final : public FileSystem {
 public:
  /// The states must outlive it. Messages call the version `name`.
  VersionFiles(const FileStates& states, std::string name) : states_(states), name_(std::move(name)) {}

  [[nodiscard]] bool has_file(const std::filesystem::path& path) const override;
  [[nodiscard]] std::string read(const std::filesystem::path& path) const override;
  [[nodiscard]] std::filesystem::path without_links(const std::filesystem::path& path) const override;
  [[nodiscard]] const FileSystem* fallback() const override { return &disk_; }
  [[nodiscard]] std::string label(const std::string& name) const override { return name + " at " + name_; }

 private:
  const FileStates& states_;
  std::string name_;
  FileSystem disk_;
};

}  // namespace mbfl
