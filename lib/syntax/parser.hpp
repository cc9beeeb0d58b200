#pragma once

#include <deque>

#include "syntax/node.hpp"

namespace mbfl {

/// No syntax tree may be deeper.
inline constexpr int max_syntax_depth = 600;

/// The nodes of `file`'s text in source order, the program first. Throws `Error` at a syntax error.
std::deque<Node> parse_javascript(const SourceFile& file);

}  // namespace mbfl
