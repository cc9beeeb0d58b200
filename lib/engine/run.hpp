#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace mbfl {

/// Work, counted the same on every machine. A step is a call of one of the program's functions, a pass through a
/// loop, or a built-in's work on a few elements.
using Steps = std::int64_t;

/// What stands for 100 ms of Node's time.
inline constexpr Steps full_step_limit = 10'000'000;

enum class Ending : std::uint8_t {
  returned,
  threw,
  overflowed,   ///< Threw because calls nested too deeply.
  timeout,      ///< Ran out of steps or memory.
  unsupported,  ///< Reached something that the engine cannot do. The output says what.
};

struct Run {
  std::string output;
  Ending ending = Ending::returned;
  Steps steps = 0;
  int error_line = 0;  ///< Where the Error that it threw was made, if it threw one.
};

struct Coverage {
  std::vector<std::uint32_t> hits;      ///< How often each statement ran, by `Node::statement_index`.
  std::vector<std::uint32_t> features;  ///< A hash of each branch taken, with a rough count.
};

}  // namespace mbfl
