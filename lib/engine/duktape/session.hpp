#pragma once

#include <memory>
#include <vector>

#include "engine/duktape/heap.hpp"
#include "engine/duktape/units.hpp"
#include "engine/engine.hpp"

namespace mbfl::duktape {

/// What the sessions of one program share.
struct Compiled {
  const Codebase& code;
  std::vector<Bytecode> modules;
  Bytecode entry_chooser;  ///< Evaluates to the function of entry.js. Empty for a script.
  Printing printing;
};

std::unique_ptr<Session> open_session(const Compiled& compiled, const Deadline& deadline);

}  // namespace mbfl::duktape
