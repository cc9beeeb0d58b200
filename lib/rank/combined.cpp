#include "rank/combined.hpp"

#include <algorithm>
#include <cmath>

#include "rank/formulas.hpp"

namespace mbfl {
namespace {

/// The cost of a line's repairs taken together. Many ways to say the same repair add a little, not their full chance.
double repair_cost(const LineEvidence& line, double cheapest) {
  double chance = 0;
  for (const Finding& finding : line.findings) chance += finding.checked ? std::exp(cheapest - finding.mutant.cost) : 0;
  return cheapest - 0.3 * std::log(chance);
}

double progress(const LineEvidence& line, Split suite) {
  double best = 0;
  for (const Kills& kills : line.mutants) best = std::max(best, ochiai({kills.closer, kills.broken}, suite));
  return best;
}

}  // namespace

double merit(const Finding& finding) {
  const double fixed = finding.fixed / std::max(1.0, static_cast<double>(finding.tried.failing));
  const double broken = finding.broken / std::max(1.0, static_cast<double>(finding.tried.passing));
  // Among thousands of far-fetched mutants, some fit by chance.
  return fixed / (1 + 8 * broken) * (1 - 0.02 * std::min(finding.mutant.cost, 15.0));
}

const Finding* best_finding(const LineEvidence& line) {
  const auto best = std::ranges::max_element(line.findings, {}, [](const Finding& finding) {
    return std::pair(finding.checked, finding.checked ? -finding.mutant.cost : merit(finding));
  });
  return best == line.findings.end() ? nullptr : &*best;
}

std::vector<double> combined(const Evidence& evidence) {
  const std::vector<double> by_metallaxis = metallaxis(evidence);
  const std::vector<double> by_muse = muse(evidence);
  const bool has_history = std::ranges::any_of(evidence.lines, &LineEvidence::is_recent);
  std::vector<double> scores;
  for (std::size_t i = 0; i < evidence.lines.size(); ++i) {
    const LineEvidence& line = evidence.lines[i];
    const Finding* best = best_finding(line);
    const double spectrum = ochiai(line.reached, evidence.suite);
    if (best != nullptr && best->checked) {
      const double cost = repair_cost(line, best->mutant.cost) + 0.8 * (1 - spectrum) + (has_history && !line.is_recent ? 4 : 0);
      scores.push_back(repair_score + 1 / (1 + std::max(0.0, cost)));
      continue;
    }
    const double streak = line.streak / (line.streak + 6.0);
    const std::initializer_list<std::pair<double, double>> weighted = {
        {0.34, best != nullptr ? merit(*best) : 0},
        {0.08, streak},
        {0.10, line.fixable},
        {0.08, progress(line, evidence.suite)},
        {0.08, std::max(0.0, by_metallaxis[i])},
        {0.05, std::clamp(by_muse[i], 0.0, 1.0)},
        {0.05, line.switchable},
        {0.04, line.at_symptom},
        {0.17, spectrum},
    };
    double score = 0;
    for (const auto& [weight, value] : weighted) score += weight * value;
    scores.push_back(has_history ? 0.6 * score + (line.is_recent ? 0.4 * std::sqrt(spectrum) : 0) : score);
  }
  return scores;
}

}  // namespace mbfl
