#include "rank/words.hpp"

#include "base/tokens.hpp"

namespace mbfl {
namespace {

constexpr std::size_t min_word_length = 3;
constexpr std::string_view common_words =
    "and are assert async await can const deep describe does done else end equal equals expect expected false for from "
    "function has have its let new not return returns same should strict test tests that the then this true var when "
    "will with";

bool is_small_letter(char letter) { return letter >= 'a' && letter <= 'z'; }
bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }

std::string_view stem_of(std::string_view word) {
  const auto strip = [&](std::string_view ending) {
    const bool has_it = word.ends_with(ending) && word.size() >= ending.size() + min_word_length;
    if (has_it) word.remove_suffix(ending.size());
    return has_it;
  };
  if (!word.ends_with("ss")) strip("s");
  if (!strip("ing") && !strip("ed")) strip("e");
  return word;
}

}  // namespace

void add_words(std::string_view text, Words& words) {
  std::string word;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    const char letter = i < text.size() ? text[i] : ' ';
    const bool is_after_small = i > 0 && is_small_letter(text[i - 1]);
    const bool is_before_small = i + 1 < text.size() && is_small_letter(text[i + 1]);
    const bool goes_on = is_small_letter(letter) || (is_capital(letter) && !is_after_small && !is_before_small);
    if (!goes_on) {
      if (word.size() >= min_word_length && !is_among(word, common_words)) words.emplace(stem_of(word));
      word.clear();
    }
    if (is_small_letter(letter)) word += letter;
    if (is_capital(letter)) word += static_cast<char>(letter - 'A' + 'a');
  }
}

}  // namespace mbfl
