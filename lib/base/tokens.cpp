#include "base/tokens.hpp"

#include <algorithm>

#include "base/unicode.hpp"

namespace mbfl {
namespace {

constexpr std::string_view opening = "([{";
constexpr std::string_view closing = ")]}";

bool is_one_of(char byte, std::string_view set) { return set.find(byte) != std::string_view::npos; }

/// Cuts before each offset at which `starts_piece` holds. It is asked about every offset but the first, in order.
template <typename Predicate>
Pieces cut(std::string_view text, Predicate starts_piece) {
  Pieces pieces;
  for (std::size_t start = 0, at = 1; at <= text.size(); ++at) {
    if (at < text.size() && !starts_piece(at)) continue;
    pieces.push_back(text.substr(start, at - start));
    start = at;
  }
  return pieces;
}

}  // namespace

Pieces tokens_of(std::string_view text) {
  const auto is_decimal_point = [&](std::size_t at) {
    return text[at] == '.' && at > 0 && at + 1 < text.size() && is_digit(text[at - 1]) && is_digit(text[at + 1]);
  };
  const auto is_numeric = [&](std::size_t at) { return is_digit(text[at]) || is_decimal_point(at); };
  return cut(text, [&](std::size_t at) {
    if (is_numeric(at) || is_numeric(at - 1)) return is_numeric(at) != is_numeric(at - 1);
    if (is_word_byte(text[at])) return !is_word_byte(text[at - 1]);
    return text[at] != ' ' || text[at - 1] != ' ';
  });
}

bool is_among(std::string_view word, std::string_view words) {
  for (auto at = words.find(word); at != std::string_view::npos && !word.empty(); at = words.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) return true;
  }
  return false;
}

Pieces lines_of(std::string_view text) {
  return cut(text, [&](std::size_t at) { return text[at - 1] == '\n'; });
}

Pieces characters_of(std::string_view text) {
  return cut(text, [&](std::size_t at) { return !is_continuation_byte(text[at]); });
}

Pieces bracket_groups_of(std::string_view text) {
  Pieces groups;
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_one_of(text[at], opening)) open.push_back(at);
    if (!open.empty() && text[at] == closing[opening.find(text[open.back()])]) {
      groups.push_back(text.substr(open.back(), at + 1 - open.back()));
      open.pop_back();
    }
  }
  std::ranges::sort(groups, {}, [](std::string_view group) { return group.data(); });
  return groups;
}

Pieces clauses_of(std::string_view text) {
  int depth = 0;
  return cut(text, [&](std::size_t at) {
    const char previous = text[at - 1];
    if (is_one_of(previous, opening)) ++depth;
    if (is_one_of(previous, closing) && depth > 0) --depth;
    return depth == 0 && (is_one_of(previous, ";,|}\n") || (text[at] == '{' && previous != ' '));
  });
}

}  // namespace mbfl
