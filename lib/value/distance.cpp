#include "value/distance.hpp"

#include <array>
#include <cstdlib>

#include "value/hash.hpp"
#include "value/unicode.hpp"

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
