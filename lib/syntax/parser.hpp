#pragma once

#include <deque>
#include <string>

#include "syntax/node.hpp"

namespace mbfl {

/// No syntax tree may be deeper.
inline constexpr int max_syntax_depth = 600;

/// The nodes of `file`'s text in source order, the program first. Throws `Error` at a syntax error.
std::deque<Node> parse_javascript(const SourceFile& file, std::uint32_t first_id);

/// How an error says that a file is in a language that compiles to JavaScript.
std::string needs_compiling(std::string_view language);

}  // namespace mbfl
