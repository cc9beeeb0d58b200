#pragma once

#include "engine/engine.hpp"

namespace mbfl::duktape {

/// The variables that `expression` must be given, if a function outside the program's can then evaluate it as if it
/// stood at `site`. It errs towards no. It scans the text, as there are too many mutants to parse each.
std::optional<Variables> operands_of(std::string_view expression, const Node& site, const Codebase& code);

}  // namespace mbfl::duktape
