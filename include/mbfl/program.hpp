#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace mbfl {

class Codebase;

/// Which of a program's files are mutated and ranked. The others are only loaded.
struct FileSelection {
  /// Globs. Without any, all files count but those in node_modules.
  std::vector<std::string> include{};
  std::vector<std::string> exclude{};
};

/// A JavaScript file, all that it loads, and its entry point. Immutable, cheap to copy and safe to share between
/// threads.
class Program {
 public:
  /// `entry` names the export or the top-level function to call. By default it is a default export that is a function,
  /// or else the first function declared. Throws `Error` if a file is unreadable or has a syntax error.
  static Program from_file(const std::filesystem::path& path, const std::string& entry = {},
                           const FileSelection& selection = {});
  /// The same for source in memory. Messages and rankings call it `name`, and its imports are relative to that.
  static Program from_source(std::string source, const std::string& name = "program.js", const std::string& entry = {});

  /// The absolute path of each file that it loads, its own first.
  [[nodiscard]] std::vector<std::filesystem::path> files() const;

 private:
  explicit Program(std::shared_ptr<const Codebase> code) : code_(std::move(code)) {}
  friend const Codebase& codebase_of(const Program& program);

  std::shared_ptr<const Codebase> code_;
};

}  // namespace mbfl
