#pragma once

#include "platform/file_state.hpp"
#include "syntax/codebase.hpp"

namespace mbfl::history {

/// The modules of the program with some files in other states. If its main file is absent there, the one that it was
/// renamed from stands in. Messages call the version `name`. Throws `Error` as `load_modules` does.
std::vector<Module> modules_at(const FileStates& files, const std::string& name, const Codebase& program);

}  // namespace mbfl::history
