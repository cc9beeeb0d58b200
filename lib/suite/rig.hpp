#pragma once

#include "suite/project.hpp"
#include "suite/protocol.hpp"
#include "suite/workspace.hpp"
#include "system/deadline.hpp"

namespace mbfl::suite {

/// New texts for source files, by their names within the project.
using Rewrites = std::map<std::string, std::string>;

/// One copy of a project, in which one thread runs its tests.
class Rig {
 public:
  /// Copies `source`, which is the project's root or another rig's copy of it. The workspace and the deadline must
  /// outlive it.
  Rig(const Workspace& workspace, std::size_t number, Project project, const std::filesystem::path& source,
      const Deadline& deadline);

  [[nodiscard]] const std::filesystem::path& root() const { return root_; }

  /// Makes those files hold those texts, and all others what they held at first.
  void install_plain(const Rewrites& rewrites = {});
  /// As `install_plain`, with checks turned off in those files, and in the `typescript` ones that may use their types.
  void install_instrumented(Rewrites rewrites, const std::vector<std::string>& typescript);

  /// Whether the last run has made other files out of the installed ones, so that each run must build anew.
  [[nodiscard]] bool has_built() const;

  /// Runs a command whose paths are the project's, on the copy. It is ended once it has logged nothing for `patience`
  /// seconds, and at the deadline; the log has what it did until then.
  [[nodiscard]] Log run(const Launch& launch, Plan plan, double patience) const;

 private:
  const std::string& original_of(const std::string& name);
  [[nodiscard]] Process::Command command_for(const Launch& launch) const;

  const Workspace& workspace_;
  const Deadline& deadline_;
  Project project_;
  std::filesystem::path folder_;
  std::filesystem::path root_;
  std::map<std::string, std::string> originals_;
  Rewrites installed_;
  bool is_unchecked_ = false;
};

}  // namespace mbfl::suite
