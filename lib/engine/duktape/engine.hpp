#pragma once

#include "engine/engine.hpp"

namespace mbfl::duktape {

/// Throws `NeedsNode` at the first thing that Duktape would not run as Node.js does.
std::unique_ptr<Engine> make_engine(const Codebase& code, const EngineChoice& choice, const Deadline& deadline);

}  // namespace mbfl::duktape
