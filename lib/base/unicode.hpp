// Strings are WTF-8 throughout: UTF-8 that may also hold a lone surrogate, as JavaScript strings can.
#pragma once

#include <string>
#include <string_view>

namespace mbfl {

inline constexpr char32_t replacement_character = 0xFFFD;

constexpr bool is_surrogate(char32_t point) { return point >= 0xD800 && point <= 0xDFFF; }
constexpr bool is_continuation_byte(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }
constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool is_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }
/// Whether a byte can be part of a name. Everything beyond ASCII counts.
constexpr bool is_word_byte(char byte) {
  const auto lower = static_cast<unsigned char>(byte | 0x20);
  return (lower >= 'a' && lower <= 'z') || is_digit(byte) || byte == '_' || byte == '$' || lower >= 0x80;
}

bool is_ascii(std::string_view text);

/// Takes the first code point off `text`. A malformed byte gives the replacement character.
char32_t take_code_point(std::string_view& text);
/// Appends a code point. A low surrogate joins a high one that precedes it.
void append_code_point(std::string& text, char32_t point);

/// In CESU-8, each half of a surrogate pair has its own three bytes.
std::string to_cesu8(std::string_view text);
/// With such halves joined, and each malformed byte as the replacement character.
std::string well_formed(std::string_view text);

/// The columns that text takes in a terminal, counted as Node.js counts them.
std::size_t display_width(std::string_view text);

}  // namespace mbfl
