#include "instrument/effects.hpp"

#include "base/tokens.hpp"
#include "base/unicode.hpp"

namespace mbfl {
namespace {

constexpr std::string_view effectful_words = "await yield delete new function class super import";
/// A parenthesis after one of these changes nothing.
constexpr std::string_view harmless_callees =
    "__mbfl_call typeof void in instanceof Boolean Number String isFinite isNaN parseFloat parseInt "
    "abs ceil floor max min pow round sign sqrt trunc isArray isInteger isSafeInteger is keys values entries hasOwn "
    "hasOwnProperty at charAt charCodeAt codePointAt concat endsWith has includes indexOf join lastIndexOf slice split "
    "startsWith substr substring toFixed toLowerCase toString toUpperCase trim trimEnd trimStart valueOf";

bool assigns_at(std::string_view text, std::size_t sign) {
  const std::string_view before = text.substr(0, sign);
  if (before.ends_with("<<") || before.ends_with(">>")) return true;
  return !text.substr(sign).starts_with("==") && before.find_last_of("=!<>") + 1 != before.size();
}

/// `before` is the text up to an opening parenthesis.
bool is_unknown_call(std::string_view before) {
  while (!before.empty() && is_space(before.back())) before.remove_suffix(1);
  if (before.ends_with(')') || before.ends_with(']') || before.ends_with("?.")) return true;
  std::size_t start = before.size();
  while (start > 0 && (is_word_byte(before[start - 1]) || before[start - 1] == '$')) --start;
  // A literal pattern is made anew each time, so it keeps no position.
  const bool tests_literal = before.ends_with("/.test") || before.ends_with("/i.test");
  return start < before.size() && !tests_literal && !is_among(before.substr(start), harmless_callees);
}

}  // namespace

bool may_have_effects(std::string_view expression) {
  // Spreading uses up an iterator.
  if (expression.find("...") != std::string_view::npos) return true;
  for (std::size_t at = 0; at < expression.size(); ++at) {
    const char byte = expression[at];
    const std::string_view before = expression.substr(0, at);
    const bool follows_word = at > 0 && is_word_byte(before.back());
    if ((byte == '=' && assigns_at(expression, at)) || (byte == '(' && is_unknown_call(before)) ||
        (byte == '`' && follows_word) || ((byte == '+' || byte == '-') && before.ends_with(byte)))
      return true;
    if (follows_word || !is_word_byte(byte)) continue;
    std::size_t end = at;
    while (end < expression.size() && is_word_byte(expression[end])) ++end;
    if (is_among(expression.substr(at, end - at), effectful_words)) return true;
  }
  return false;
}

}  // namespace mbfl
