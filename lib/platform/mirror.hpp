#pragma once

#include "platform/temporary_folder.hpp"

namespace mbfl {

/// The file system seen through links, in which one file can have another text. It serves programs that only read.
class Mirror {
 public:
  /// `file` is absolute, and its folders are no links. Throws `Error`.
  explicit Mirror(const std::filesystem::path& file);

  /// Where the mirror shows what is at that absolute path.
  [[nodiscard]] std::filesystem::path path_of(const std::filesystem::path& real) const;
  /// A place beside the mirror, for what a program must write.
  [[nodiscard]] std::filesystem::path scratch_file() const { return folder_.path() / "scratch"; }
  /// Throws `Error`.
  void show(std::string_view text) const;

 private:
  TemporaryFolder folder_;
  std::filesystem::path file_;
};

}  // namespace mbfl
