#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/value.hpp"
#include "engine/run.hpp"
#include "testbench/generated/inputs/grammar/rules.hpp"
#include "testbench/generated/oracle/backend.hpp"

namespace mbfl {

/// An input, what should come of it, and what does.
struct Test {
  Value input;
  std::string
      expected;  ///< Under a standard that names no output: the actual one if that is right, or else what is wanted.
  Run actual;
  std::vector<std::uint8_t> hits;       ///< By statement, up to 255.
  std::vector<std::uint32_t> features;  ///< Each branch taken, with a rough count. Ascending.
  std::size_t size = 0;                 ///< Of the input as JSON.
  std::uint64_t hash = 0;               ///< Of the input.
  Steps limit = 0;                      ///< What a mutant may take.
  Steps overhead = 0;                   ///< What a run takes besides its steps.
  Standard standard = Standard::same_output;
  /// It fails, but not in the way that was reported, so perhaps for another reason. A repair may leave it as it is.
  bool is_unrelated = false;
  Derivation derivation{};  ///< Of the input, if there is a grammar.

  [[nodiscard]] bool fails() const { return actual.output != expected; }
  /// Whether a mutant's run is right.
  [[nodiscard]] bool accepts(const Run& run) const {
    if (standard == Standard::passes_check) return run.ruling == Ruling::passing;
    if (standard == Standard::no_crash && fails()) return run.ending == Ending::returned || run.ending == Ending::threw;
    return run.output == expected;
  }
  [[nodiscard]] bool reaches(int statement) const { return hits[statement] > 0; }
  /// Roughly what one run costs, in steps.
  [[nodiscard]] Steps weight() const {
    // Passing a large input takes time that no step counts.
    constexpr std::size_t bytes_per_step = 8;
    return actual.steps + static_cast<Steps>(size / bytes_per_step) + overhead;
  }
};

using Tests = std::vector<std::shared_ptr<const Test>>;
using TestSpan = std::span<const std::shared_ptr<const Test>>;

}  // namespace mbfl
