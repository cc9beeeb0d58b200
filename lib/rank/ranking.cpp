#include "rank/ranking.hpp"

#include <algorithm>
#include <cmath>

#include "rank/formulas.hpp"

namespace mbfl {

std::vector<Ranked> rank(const Evidence& evidence, const Technique& technique) {
  // Scores that differ only by rounding error must tie.
  constexpr double resolution = 1e9;
  std::vector<Ranked> ranking;
  for (const double score : technique.score(evidence)) {
    ranking.push_back({ranking.size(), std::round(score * resolution) / resolution + 0.0});
  }
  std::ranges::stable_sort(ranking, std::greater(), [&](const Ranked& line) {
    return std::pair(line.score, ochiai(evidence.lines[line.location].reached, evidence.suite));
  });
  return ranking;
}

}  // namespace mbfl
