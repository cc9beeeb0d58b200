#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/run.hpp"
#include "value/value.hpp"

namespace mbfl {

/// An input, what should come of it, and what does.
struct Test {
  Value input;
  std::string expected;
  Run actual;
  std::vector<std::uint8_t> hits;       ///< By statement, up to 255.
  std::vector<std::uint32_t> features;  ///< Each branch taken, with a rough count. Ascending.
  std::size_t size = 0;                 ///< Of the input as JSON.
  std::uint64_t hash = 0;               ///< Of the input.
  Steps limit = 0;                      ///< What a mutant may take.

  [[nodiscard]] bool fails() const { return actual.output != expected; }
  [[nodiscard]] bool reaches(int statement) const { return hits[statement] > 0; }
  /// Roughly what one run costs, in steps.
  [[nodiscard]] Steps weight() const { return actual.steps + static_cast<Steps>(size / 8) + 40; }
};

using Tests = std::vector<std::shared_ptr<const Test>>;

}  // namespace mbfl
