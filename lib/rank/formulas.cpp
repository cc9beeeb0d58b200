#include "rank/formulas.hpp"

#include <algorithm>
#include <cmath>

namespace mbfl {
double ochiai(TestCounts reached, TestCounts all) {
  return ratio(reached.failing, std::sqrt(static_cast<double>(all.failing) * (reached.failing + reached.passing)));
}

// Papadakis and Le Traon, "Metallaxis-FL: mutation-based fault localization", STVR 2015.
std::vector<double> metallaxis(const Evidence& evidence) {
  std::vector<double> scores;
  for (const LineEvidence& line : evidence.lines) {
    double best = -1;
    for (const Kills& kills : line.mutants)
      best = std::max(best, ochiai({kills.changed, kills.broken}, evidence.suite));
    scores.push_back(best);
  }
  return scores;
}

// Moon, Kim, Kim and Yoo, "Ask the mutants: mutating faulty programs for fault localization", ICST 2014.
std::vector<double> muse(const Evidence& evidence) {
  const auto [failing, passing] = evidence.suite;
  double all_fixed = 0;
  double all_broken = 0;
  for (const LineEvidence& line : evidence.lines) {
    for (const Kills& kills : line.mutants) {
      all_fixed += kills.fixed;
      all_broken += kills.broken;
    }
  }
  const double alpha = ratio(all_fixed, failing) * ratio(passing, all_broken);
  std::vector<double> scores;
  for (const LineEvidence& line : evidence.lines) {
    double sum = 0;
    int active = 0;
    for (const Kills& kills : line.mutants) {
      sum += ratio(kills.fixed, failing) - alpha * ratio(kills.broken, passing);
      active += kills.fixed + kills.broken > 0 ? 1 : 0;
    }
    scores.push_back(line.mutants.empty() ? -alpha - 1 : ratio(sum, active));
  }
  return scores;
}

}  // namespace mbfl
