#pragma once

#include <memory>

#include "engine/duktape/loader.hpp"
#include "engine/engine.hpp"

namespace mbfl::duktape {

std::unique_ptr<Session> open_session(const Compiled& compiled, const Deadline& deadline);

}  // namespace mbfl::duktape
