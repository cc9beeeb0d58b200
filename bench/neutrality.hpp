#pragma once

#include <filesystem>

#include "base/value.hpp"

namespace mbfl {

/// Runs each of `inputs` on Node.js with the program's classic and likely mutants compiled in and switched off.
/// Gives {"mutants": how many were in place, "outputs": for each input, every distinct output that it gave}.
Value outputs_with_mutants_off(const std::filesystem::path& program, const Value& inputs);

}  // namespace mbfl
