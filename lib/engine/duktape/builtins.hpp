#pragma once

#include "engine/duktape/heap.hpp"

namespace mbfl::duktape {

/// Gives `heap` the built-ins that Duktape lacks or gets wrong, and what lowered code calls.
void install_builtins(Heap& heap);

/// Adds a method, not enumerable, to the object on top of the stack.
void define_native(duk_context* context, const char* name, duk_c_function function, duk_idx_t arguments);

}  // namespace mbfl::duktape
