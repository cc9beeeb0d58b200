#pragma once

#include <filesystem>

#include "platform/temporary_folder.hpp"
#include "testbench/project/project.hpp"

namespace mbfl::suite {

// The folders that a job shares with its tests: one for the plan and the log, and their TMPDIR. Launches name these
// as if they lay in the scratch folder itself, which is where a sandbox shows them.
inline constexpr const char* exchange_folder = "exchange";
inline constexpr const char* temporary_folder = "tmp";

/// A temporary folder with the harness in it.
class ScratchFolder {
 public:
  /// Throws `Error` if there is no Node.js, or no room.
  ScratchFolder();

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_.path(); }
  [[nodiscard]] const std::string& node() const { return node_; }
  [[nodiscard]] std::filesystem::path make_job_folder(std::size_t number) const;
  /// The variables under which a command in `project` loads the harness into each Node.js that it starts.
  [[nodiscard]] std::map<std::string, std::string> variables_for(const Project& project) const;

 private:
  void write_harness() const;

  std::string node_;
  TemporaryFolder folder_;
};

}  // namespace mbfl::suite
