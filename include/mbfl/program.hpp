#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <utility>

namespace mbfl {

class Codebase;

/// Parsed JavaScript and its entry point. Immutable, cheap to copy and safe to share between threads.
class Program {
 public:
  /// `entry` names the function to call; by default, the first one declared.
  /// Throws `Error` if the file is unreadable, has a syntax error or lacks that function.
  static Program from_file(const std::filesystem::path& path, const std::string& entry = {});
  /// The same for source in memory. Messages and rankings call it `name`.
  static Program from_source(std::string source, std::string name = "program.js", const std::string& entry = {});

 private:
  explicit Program(std::shared_ptr<const Codebase> code) : code_(std::move(code)) {}
  friend const Codebase& codebase_of(const Program& program);

  std::shared_ptr<const Codebase> code_;
};

}  // namespace mbfl
