// A rough lexer for text that the grammar has refused, or has not seen. What rests on it is checked by parsing again.
#pragma once

#include "base/tokens.hpp"

namespace mbfl {

/// Names, numbers, strings, templates and regular expressions, and each other character alone. No blanks or comments.
Pieces lexemes_of(std::string_view source);

/// Where the code begins, after any `#!` line, blanks and comments.
std::size_t start_of_code(std::string_view source);

bool is_name(std::string_view lexeme);

/// Whether a line ends between two lexemes of one text.
bool line_ends_between(std::string_view before, std::string_view after);

/// The statements that hold `lexemes[index]`, the innermost first: one for each pair of braces around it, and one for
/// the file. Braces that hold no statements give something else.
Pieces statements_around(const Pieces& lexemes, std::size_t index);

}  // namespace mbfl
