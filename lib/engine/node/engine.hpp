#pragma once

#include "engine/engine.hpp"

namespace mbfl::node {

/// Throws `Error` if Node.js is missing.
std::unique_ptr<Engine> make_engine(const Codebase& code, const EngineChoice& choice);

}  // namespace mbfl::node
