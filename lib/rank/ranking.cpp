#include "rank/ranking.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "rank/combined.hpp"
#include "rank/formulas.hpp"

namespace mbfl {
namespace {

template <double (*formula)(Split, Split)>
std::vector<double> by_spectrum(const Evidence& evidence) {
  std::vector<double> scores;
  scores.reserve(evidence.lines.size());
  for (const LineEvidence& line : evidence.lines) scores.push_back(formula(line.reached, evidence.suite));
  return scores;
}

struct Scorer {
  Technique technique;
  std::string_view name;
  std::vector<double> (*score)(const Evidence&);
};

constexpr std::array scorers = {
    Scorer{Technique::combined, "combined", combined},
    Scorer{Technique::muse, "muse", muse},
    Scorer{Technique::metallaxis, "metallaxis", metallaxis},
    Scorer{Technique::ochiai, "ochiai", by_spectrum<ochiai>},
    Scorer{Technique::tarantula, "tarantula", by_spectrum<tarantula>},
    Scorer{Technique::dstar, "dstar", by_spectrum<dstar>},
    Scorer{Technique::op2, "op2", by_spectrum<op2>},
    Scorer{Technique::jaccard, "jaccard", by_spectrum<jaccard>},
    Scorer{Technique::barinel, "barinel", by_spectrum<barinel>},
};

const Scorer& scorer_of(Technique technique) { return *std::ranges::find(scorers, technique, &Scorer::technique); }

}  // namespace

std::vector<Technique> all_techniques() {
  std::vector<Technique> techniques(scorers.size());
  std::ranges::transform(scorers, techniques.begin(), &Scorer::technique);
  return techniques;
}

std::string_view name_of(Technique technique) { return scorer_of(technique).name; }

std::optional<Technique> technique_named(std::string_view name) {
  const auto* found = std::ranges::find(scorers, name, &Scorer::name);
  return found == scorers.end() ? std::nullopt : std::optional(found->technique);
}

bool needs_kill_matrix(Technique technique) {
  return technique == Technique::muse || technique == Technique::metallaxis;
}

std::vector<Ranked> rank(const Evidence& evidence, Technique technique) {
  const std::vector<double> spectrum = by_spectrum<ochiai>(evidence);
  std::vector<Ranked> ranking;
  for (const double score : scorer_of(technique).score(evidence)) {
    // Scores that differ only by rounding error must tie.
    ranking.push_back({ranking.size(), std::round(score * 1e9) / 1e9 + 0.0});
  }
  std::ranges::stable_sort(ranking, std::greater(),
                           [&](const Ranked& line) { return std::pair(line.score, spectrum[line.location]); });
  return ranking;
}

}  // namespace mbfl
