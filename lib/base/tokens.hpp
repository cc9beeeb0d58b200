// Plain text in pieces, for any notation: what reduces, varies and compares text works on these.
#pragma once

#include <string_view>
#include <vector>

namespace mbfl {

/// Views into one text, in order.
using Pieces = std::vector<std::string_view>;

/// Words, numbers, runs of blanks, and every other character alone. Together they make up the text.
Pieces tokens_of(std::string_view text);
/// Lines, each with its line break.
Pieces lines_of(std::string_view text);
Pieces characters_of(std::string_view text);
/// Each pair of balanced brackets with what it encloses, in the order of the opening brackets.
Pieces bracket_groups_of(std::string_view text);
/// The text cut after each separator and closing bracket that stands outside all brackets.
Pieces clauses_of(std::string_view text);

/// Whether `word` is one of `words`, which blanks separate.
bool is_among(std::string_view word, std::string_view words);

inline std::string_view before_line_break(std::string_view text) { return text.substr(0, text.find_first_of("\r\n")); }

inline std::size_t offset_in(std::string_view text, std::string_view piece) {
  return static_cast<std::size_t>(piece.data() - text.data());
}

}  // namespace mbfl
