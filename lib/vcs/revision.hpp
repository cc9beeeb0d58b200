#pragma once

#include <map>
#include <set>

#include "syntax/codebase.hpp"
#include "syntax/file_system.hpp"

namespace mbfl {

/// Reads a revision's files without checking it out. What it lacks, such as node_modules, comes from the disk.
class Revision final : public FileSystem {
 public:
  /// `inside` is a file of the repository. Throws `Error` if git knows no revision by that name.
  Revision(const std::filesystem::path& inside, const std::string& name);

  [[nodiscard]] bool has_file(const std::filesystem::path& path) const override { return blobs_.contains(path); }
  [[nodiscard]] const FileSystem* fallback() const override { return &disk_; }
  [[nodiscard]] std::string read(const std::filesystem::path& path) const override;
  [[nodiscard]] std::string label(const std::string& name) const override { return name + " at " + name_; }

  /// Lines that were added or changed since, and the neighbours of those that were removed.
  [[nodiscard]] std::set<int> changed_lines(const Module& module) const;
  /// The files of a submodule come from the disk, which is sound only if it is as it was.
  void require_unchanged_submodule(const Module& module) const;

 private:
  [[nodiscard]] std::string git(std::vector<std::string> arguments, const std::filesystem::path& about,
                                const std::string& failure) const;

  FileSystem disk_;
  std::string name_;
  std::filesystem::path root_;
  std::string commit_;
  std::map<std::filesystem::path, std::string> blobs_;
  std::vector<std::filesystem::path> submodules_;
};

}  // namespace mbfl
