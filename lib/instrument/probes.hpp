// What instrumented code counts and reads, on either engine.
#pragma once

#include <cstdint>
#include <string_view>

namespace mbfl {

/// Work, counted the same on every machine. A step is a call of one of the program's functions, a pass through a
/// loop, or a built-in's work on a few elements.
using Steps = std::int64_t;

/// Edits may read this global, which holds the variant that a run asks for.
inline constexpr std::string_view variant_global = "__mbfl_variant";
/// Edits may call this on a condition. It negates the evaluation whose number, from 0, is the run's variant.
inline constexpr std::string_view flip_function = "__mbfl_flip";

}  // namespace mbfl
