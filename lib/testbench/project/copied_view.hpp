#pragma once

#include "testbench/project/project_copy.hpp"
#include "testbench/project/project_view.hpp"

namespace mbfl::suite {

/// What is too large to copy for the job with that folder.
CopyRules copy_rules_for(const Project& project, const std::filesystem::path& job);

/// A copy of the project in the job's folder, for where there is no sandbox. Only the harness keeps writes inside it.
/// `access` and the deadline must outlive it. Throws `Error` if the project is too large.
std::unique_ptr<ProjectView> copied_view(const Project& project, const CopyRules& rules,
                                         const std::filesystem::path& job, const HostAccess& access,
                                         const Deadline& deadline);

}  // namespace mbfl::suite
