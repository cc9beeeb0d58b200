#pragma once

#include <memory>
#include <string>
#include <vector>

#include "mbfl/program.hpp"
#include "syntax/edit.hpp"
#include "syntax/source_file.hpp"

namespace mbfl {

/// A line on which statements start.
struct Location {
  const SourceFile* file = nullptr;
  int line = 0;
  std::vector<const Node*> statements;
};

/// What a `Program` holds: its source, its entry point and its locations.
class Codebase {
 public:
  /// An empty `entry` means the first function declared. Throws `Error` if there is no such function.
  Codebase(std::unique_ptr<const SourceFile> main_file, const std::string& entry);

  /// The file that holds the entry point.
  [[nodiscard]] const SourceFile& main_file() const { return *main_file_; }
  [[nodiscard]] const std::string& entry() const { return entry_; }
  /// In source order.
  [[nodiscard]] const std::vector<Location>& locations() const { return locations_; }
  /// The index in `locations` of a location statement.
  [[nodiscard]] std::size_t location_of(const Node& statement) const;
  /// Whether it is nothing but function declarations, so that no code runs while it loads.
  [[nodiscard]] bool is_plain() const { return plain_; }

  [[nodiscard]] std::unique_ptr<Codebase> edited(const Edits& edits) const;

 private:
  std::unique_ptr<const SourceFile> main_file_;
  std::string entry_;
  std::vector<Location> locations_;
  bool plain_ = true;
};

const Codebase& codebase_of(const Program& program);

}  // namespace mbfl
