#pragma once

#include <deque>
#include <optional>
#include <string>

#include "mbfl/error.hpp"
#include "syntax/language.hpp"
#include "syntax/node.hpp"

namespace mbfl {

/// No syntax tree may be deeper.
inline constexpr int max_syntax_depth = 600;

struct ParsedFile {
  std::deque<Node> nodes;  ///< In source order, the program first.
  /// For TypeScript, the text with blanks in the place of its types.
  std::string without_types;
  Recovery recovery = Recovery::none;  ///< What it took.
  /// If a statement is left unparsed, what the grammar said. Only an engine can tell whether it is right.
  std::optional<Error> doubt;
};

/// Throws `Error` at a syntax error.
ParsedFile parse(const SourceFile& file, Syntax syntax, std::uint32_t first_id);

}  // namespace mbfl
