// Whether evaluating an expression can change anything, as far as its text shows.
#pragma once

#include <string_view>

namespace mbfl {

/// False only if it assigns nothing, and calls nothing but built-ins that change nothing. A getter, or a method of the
/// project's with such a name, shows only when it runs; lib/runtime/shared-run.js sees to those.
bool may_have_effects(std::string_view expression);

}  // namespace mbfl
