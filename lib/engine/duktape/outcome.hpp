#pragma once

#include "engine/duktape/heap.hpp"
#include "engine/engine.hpp"

namespace mbfl::duktape {

/// The run that has just left `heap` with `exit`. Reading its result costs steps, within `limit`.
Run outcome_of(Heap& heap, Heap::Exit exit, Steps limit, Printing printing);

}  // namespace mbfl::duktape
