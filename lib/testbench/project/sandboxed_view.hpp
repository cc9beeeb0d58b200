#pragma once

#include "testbench/project/project_view.hpp"
#include "testbench/project/scratch_folder.hpp"

namespace mbfl::suite {

/// The project at its own path, under an overlay. Each run has a new sandbox, and starts from the changes that were
/// kept. The scratch folder and `access` must outlive it. Throws `SandboxError` if there can be no sandbox here.
std::unique_ptr<ProjectView> sandboxed_view(const Project& project, const ScratchFolder& scratch,
                                            const std::filesystem::path& job, const HostAccess& access);

}  // namespace mbfl::suite
