#include "base/distance.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/hash.hpp"
#include "base/tokens.hpp"
#include "base/unicode.hpp"

namespace mbfl {
namespace {

using Histogram = std::array<int, 512>;

void tally(std::string_view text, int weight, Histogram& histogram) {
  std::uint64_t previous = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at++;
    if (is_space(text[start])) continue;
    while (at < text.size() && is_word_byte(text[start]) && is_word_byte(text[at])) ++at;
    const std::uint64_t token = hash_text(text.substr(start, at - start));
    histogram.at(token % histogram.size()) += weight;
    histogram.at(mix(previous, token) % histogram.size()) += weight;
    previous = token;
  }
}

}  // namespace

std::pair<std::string_view, std::string_view> differing_parts(std::string_view a, std::string_view b) {
  const Pieces first = tokens_of(a);
  const Pieces second = tokens_of(b);
  const std::size_t shorter = std::min(first.size(), second.size());
  std::size_t head = std::ranges::mismatch(first, second).in1 - first.begin();
  std::size_t tail = 0;
  while (head + tail < shorter && first.rbegin()[tail] == second.rbegin()[tail]) ++tail;
  if (head + tail == first.size() && head > 0) --head;
  const auto middle = [&](std::string_view text, const Pieces& tokens) {
    const auto offset = [&](std::size_t i) { return i < tokens.size() ? offset_in(text, tokens[i]) : text.size(); };
    return text.substr(offset(head), offset(tokens.size() - tail) - offset(head));
  };
  return {middle(a, first), middle(b, second)};
}

int output_distance(std::string_view a, std::string_view b) {
  if (a == b) return 0;
  Histogram histogram{};
  tally(a, 1, histogram);
  tally(b, -1, histogram);
  int distance = 1;
  for (const int surplus : histogram) distance += std::abs(surplus);
  return distance;
}

}  // namespace mbfl
