#pragma once

#include <memory>
#include <vector>

#include "engine/duktape/heap.hpp"
#include "engine/engine.hpp"

namespace mbfl::duktape {

/// What the sessions of one program share.
struct Compiled {
  const Codebase& code;
  std::vector<Bytecode> builtins;
  Bytecode program;
};

std::unique_ptr<Session> open_session(const Compiled& compiled, const Deadline& deadline);

}  // namespace mbfl::duktape
