#pragma once

#include <filesystem>
#include <optional>

#include "suite/project.hpp"
#include "system/process.hpp"

namespace mbfl::suite {

/// A temporary folder with the harness in it. It is removed with the object, or soon after the process is killed.
class Workspace {
 public:
  /// Throws `Error` if there is no Node.js, or no room.
  Workspace();
  ~Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] const std::string& node() const { return node_; }
  /// The variables under which a command in `project` loads the harness into each Node.js that it starts.
  [[nodiscard]] std::map<std::string, std::string> variables_for(const Project& project) const;

 private:
  void write_harness() const;

  std::string node_;
  std::filesystem::path folder_;
  std::optional<Process> janitor_;
};

}  // namespace mbfl::suite
