// Rewrites the core subset as the ES5 that Duktape runs as Node.js would, and adds step counting. Text that needs no
// change is copied, and every line stays where it was.
#pragma once

#include <string>
#include <string_view>

#include "engine/engine.hpp"

namespace mbfl::duktape {

inline constexpr const char* observe_function = "__mbfl_see";
inline constexpr const char* site_function = "__mbfl_site";
inline constexpr std::string_view variants_global = "__mbfl_variants";

struct Instrumentation {
  bool coverage = false;           ///< Count each statement.
  bool observation = false;        ///< Pass each value through `observe_function`.
  const Schema* schema = nullptr;  ///< Call `site_function` in place of the site whose variant runs.
};

/// `unit` is a program or a function.
std::string lower(const Node& unit, const Instrumentation& instrumentation = {});

/// Sets `variants_global` to a list of functions, one for each site. Each takes a variant's number and the variables.
std::string lower_variants(const Schema& schema);

}  // namespace mbfl::duktape
