#pragma once

#include <string>

#include "syntax/edit.hpp"
#include "syntax/module.hpp"

// Rewrites any JavaScript to count its steps through `__mbfl`, the meter of worker/meter.js. Every line stays where
// it was.
namespace mbfl::node {

/// Branches share this many counters, which follow those of the statements.
inline constexpr std::size_t branch_counters = 2048;

struct Instrumentation {
  bool coverage = false;
  std::size_t statement_count = 0;  ///< Of the whole codebase.
  bool observation = false;         ///< Pass each value through `__mbfl.see`.
  const Edits* edits = nullptr;     ///< Applied first.
};

/// A function that loads the module, as worker/loader.js calls it, and returns the value of `declared_entry`.
/// With `is_async`, an ES module may await. Throws `Error` if the edits make a syntax error.
std::string instrument(const Module& module, const Instrumentation& with, const std::string& declared_entry,
                       bool is_async);

}  // namespace mbfl::node
