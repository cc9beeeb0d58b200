#include "syntax/literal.hpp"

#include "base/json.hpp"
#include "base/number.hpp"
#include "base/unicode.hpp"

namespace mbfl {
namespace {

char32_t take_hex(std::string_view& text, std::size_t digits) {
  const double value = parse_number("0x" + std::string(text.substr(0, digits)));
  text.remove_prefix(std::min(digits, text.size()));
  return value <= 0x10FFFF ? static_cast<char32_t>(value) : replacement_character;
}

/// Takes what follows a backslash.
void take_escape(std::string_view& text, std::string& value) {
  constexpr std::string_view letters = "bfnrtv0";
  constexpr std::string_view meanings{"\b\f\n\r\t\v\0", letters.size()};
  const auto known = letters.find(text.front());
  const char32_t point = take_code_point(text);
  if (known != std::string_view::npos) {
    value += meanings[known];
  } else if (point == 'u' && text.starts_with('{') && text.find('}') != std::string_view::npos) {
    text.remove_prefix(1);
    append_code_point(value, take_hex(text, text.find('}')));
    text.remove_prefix(1);
  } else if (point == 'u' || point == 'x') {
    append_code_point(value, take_hex(text, point == 'u' ? 4 : 2));
  } else if (point == '\r' && text.starts_with('\n')) {
    text.remove_prefix(1);
  } else if (point != '\n' && point != 0x2028 && point != 0x2029) {
    append_code_point(value, point);
  }
}

}  // namespace

double number_value(const Node& literal) {
  std::string digits(literal.text);
  std::erase(digits, '_');
  return parse_number(digits);
}

std::string string_value(const Node& literal) {
  std::string_view text = literal.text.substr(1, literal.text.size() - 2);
  std::string value;
  while (!text.empty()) {
    const char32_t point = take_code_point(text);
    if (point == '\\' && !text.empty()) {
      take_escape(text, value);
    } else {
      append_code_point(value, point);
    }
  }
  return value;
}

std::string string_literal(std::string_view value) {
  std::string literal = to_json(Value::string(std::string(value)));
  if (value.find_first_of("'\"") == std::string_view::npos) literal.front() = literal.back() = '\'';
  return literal;
}

bool is_plain_name(std::string_view name) {
  return !name.empty() && !is_digit(name.front()) && is_ascii(name) && std::ranges::all_of(name, is_word_byte);
}

}  // namespace mbfl
