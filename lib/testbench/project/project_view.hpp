#pragma once

#include <filesystem>
#include <memory>

#include "platform/file_state.hpp"
#include "platform/process.hpp"
#include "testbench/project/protocol.hpp"

namespace mbfl::suite {

/// What the tests of all jobs may reach on the host.
struct HostAccess {
  std::vector<std::filesystem::path> writable_paths;
  bool has_network = false;
};

/// The project as one job's tests see it. Neither they nor we change the project through it.
class ProjectView {
 public:
  ProjectView() = default;
  ProjectView(const ProjectView&) = delete;
  ProjectView& operator=(const ProjectView&) = delete;
  virtual ~ProjectView() = default;

  /// Where the tests find the project's root.
  [[nodiscard]] virtual std::filesystem::path root() const = 0;
  /// Where they find the shared folders of their job.
  [[nodiscard]] virtual std::filesystem::path job_folder() const = 0;

  /// The names of the files, in order, as `files_in` finds them.
  [[nodiscard]] virtual std::vector<std::string> files() const = 0;
  /// Where we can read the file, if there is one.
  [[nodiscard]] virtual std::filesystem::path locate(const std::string& name) const = 0;
  virtual void write(const std::string& name, std::string_view text) = 0;
  /// Until the next call, the tests find those files in those states. The paths are names. Nothing may be written, kept
  /// or cloned meanwhile. Throws `Error`.
  virtual void show_version(const FileStates& files) = 0;

  /// Readies the view for a run, and adds to the command or the plan what keeps that run inside it.
  virtual void confine(Process::Command& command, Plan& plan) = 0;
  /// Later runs see what the last one has written, as when that built the project. Otherwise they need not.
  virtual void keep_changes() = 0;
  /// Lets later runs write there, though not for real. False if that changes nothing.
  virtual bool allow_writing(const std::filesystem::path& path) = 0;

  /// A view for the job with that folder, which starts as this one is.
  [[nodiscard]] virtual std::unique_ptr<ProjectView> clone(const std::filesystem::path& job) = 0;
};

}  // namespace mbfl::suite
