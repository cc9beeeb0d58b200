// What libFuzzer drives. Each target takes any bytes, and throws `Broken` if a property does not hold. Refusing the
// bytes with an `Error` is sound.
#pragma once

#include <array>
#include <stdexcept>
#include <string_view>

#include "mbfl/error.hpp"

namespace mbfl::fuzzing {

struct Broken : std::logic_error {
  using std::logic_error::logic_error;
};

inline void require(bool holds, const char* property) {
  if (!holds) throw Broken(property);
}

void lowering(std::string_view source);
void instrumenting(std::string_view source);
void grammar(std::string_view json);
void shard(std::string_view json);
void protocol(std::string_view lines);

struct Target {
  std::string_view name;
  void (*check)(std::string_view);

  /// False if the bytes were refused.
  [[nodiscard]] bool accepts(std::string_view bytes) const {
    try {
      check(bytes);
      return true;
    } catch (const Error&) {
      return false;
    }
  }
};

inline constexpr std::array targets = {Target{"lowering", lowering}, Target{"instrumenting", instrumenting},
                                       Target{"grammar", grammar}, Target{"shard", shard},
                                       Target{"protocol", protocol}};

}  // namespace mbfl::fuzzing
