#include "rank/combined.hpp"

#include <cmath>
#include <map>
#include <set>

#include "rank/formulas.hpp"

namespace mbfl {
namespace {

/// The cost of a line's repairs taken together. Many ways to say the same repair add a little, not their full chance.
double repair_cost(const LineEvidence& line, double cheapest) {
  double chance = 0;
  for (const Finding& finding : line.findings)
    chance += finding.ranks_as_repair() ? std::exp(cheapest - finding.mutant.cost) : 0;
  return cheapest - 0.3 * std::log(chance);
}

double progress(const LineEvidence& line, Split suite) {
  double best = 0;
  for (const Kills& kills : line.mutants) best = std::max(best, ochiai({kills.closer, kills.broken}, suite));
  return best;
}

/// By line, the merit of its best partial repair. An edit that does the same at several points along a value's way
/// says little about any one of them.
std::vector<double> partial_merits(const Evidence& evidence) {
  const auto effect_of = [](const Finding& finding) {
    return std::tuple(finding.mutant.operator_id, finding.fixed, finding.broken);
  };
  std::map<decltype(effect_of({})), std::set<const LineEvidence*>> lines_with;
  for (const LineEvidence& line : evidence.lines) {
    for (const Finding& finding : line.findings) lines_with[effect_of(finding)].insert(&line);
  }
  std::vector<double> merits;
  for (const LineEvidence& line : evidence.lines) {
    double& best = merits.emplace_back(0);
    for (const Finding& finding : line.findings)
      best = std::max(best, merit(finding) / (0.7 + 0.3 * static_cast<double>(lines_with[effect_of(finding)].size())));
  }
  return merits;
}

/// By line. Among given tests few fail, so all values are low, and each is taken relative to the best.
std::vector<double> spectrum_of(const Evidence& evidence) {
  std::vector<double> scores;
  for (const LineEvidence& line : evidence.lines) scores.push_back(ochiai(line.reached, evidence.suite));
  const double best = evidence.has_given_tests ? std::max(std::ranges::max(scores), 1e-9) : 1;
  for (double& score : scores) score /= best;
  return scores;
}

/// By line, from 0 to 1.
std::vector<double> blend(const Evidence& evidence) {
  const std::vector<double> merits = partial_merits(evidence);
  const std::vector<double> by_metallaxis = metallaxis(evidence);
  const std::vector<double> spectrum = spectrum_of(evidence);
  const std::vector<double> by_muse = muse(evidence);
  std::vector<double> scores;
  for (std::size_t i = 0; i < evidence.lines.size(); ++i) {
    const LineEvidence& line = evidence.lines[i];
    const std::initializer_list<std::pair<double, double>> weighted = {
        {0.32, merits[i]},
        {0.25, spectrum[i]},
        {0.10, line.fixable},
        {0.08, line.streak / (line.streak + 6.0)},
        {0.06, std::max(0.0, by_metallaxis[i])},
        {0.05, std::clamp(by_muse[i], 0.0, 1.0)},
        {0.05, line.switchable},
        {evidence.has_given_tests ? 0.12 : 0.04, line.at_symptom},
        {0.03, progress(line, evidence.suite)},
    };
    double& score = scores.emplace_back(0);
    for (const auto& [weight, value] : weighted) score += weight * value;
  }
  return scores;
}

/// How far a related line's score moves towards that of `line`.
double pull(const LineEvidence& line, Relation::Kind kind, const LineEvidence& other) {
  switch (kind) {
    case Relation::Kind::declares: return 0.7;
    case Relation::Kind::supplies: return 0.6;
    case Relation::Kind::calls:
    case Relation::Kind::precedes: return 0.4;
    case Relation::Kind::follows: return 0.3;
    // Where the guarded code has as much to get wrong and fixes as much, changing the condition only keeps it from
    // running.
    default:
      return line.fixable > 0 && other.fixable >= line.fixable && other.mutants.size() >= line.mutants.size() ? 1.1 : 0;
  }
}

/// What no mutant reaches, such as missing code, shows on the lines around it.
std::vector<double> spread(const Evidence& evidence, const std::vector<double>& scores) {
  std::vector<double> raised = scores;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    for (const auto& [kind, k] : evidence.lines[i].relations) {
      const LineEvidence& other = evidence.lines[k];
      const double share = (evidence.has_given_tests ? 0.5 : 1) * pull(evidence.lines[i], kind, other) *
                           other.reached.failing / evidence.suite.failing;
      raised[k] = std::max(raised[k], std::min(0.99, scores[k] + share * (scores[i] - scores[k])));
    }
  }
  return raised;
}

}  // namespace

double merit(const Finding& finding) {
  const double fixed = finding.fixed / std::max(1.0, static_cast<double>(finding.tried.failing));
  const double broken =
      finding.extrapolation * finding.broken / std::max(1.0, static_cast<double>(finding.tried.passing));
  // Among thousands of far-fetched mutants, some fit by chance.
  return fixed / (1 + 8 * broken) * (1 - 0.06 * std::clamp(finding.mutant.cost, 0.0, 12.0)) *
         (finding.misses_reported ? 0.5 : 1);
}

const Finding* best_finding(const LineEvidence& line) {
  const auto best = std::ranges::max_element(line.findings, {}, [](const Finding& finding) {
    return std::tuple(finding.checked, finding.ranks_as_repair(),
                      finding.ranks_as_repair() ? -finding.mutant.cost : merit(finding));
  });
  return best == line.findings.end() ? nullptr : &*best;
}

const Finding* checked_deletion(const LineEvidence& line) {
  const auto deletion = std::ranges::find_if(line.findings, [&](const Finding& finding) {
    return finding.checked && finding.mutant.is_deletion() &&
           finding.mutant.statement == best_finding(line)->mutant.statement;
  });
  return deletion == line.findings.end() ? nullptr : &*deletion;
}

std::vector<double> repair_handicaps(const Evidence& evidence) {
  std::vector<double> handicaps = spectrum_of(evidence);
  for (double& value : handicaps) value = (evidence.has_given_tests ? 2.2 : 0.8) * (1 - value);
  return handicaps;
}

std::vector<double> combined(const Evidence& evidence) {
  const bool has_history = std::ranges::any_of(evidence.lines, &LineEvidence::is_recent);
  const std::vector<double> spectrum = spectrum_of(evidence);
  const std::vector<double> handicaps = repair_handicaps(evidence);
  std::vector<double> scores = spread(evidence, blend(evidence));
  for (std::size_t i = 0; i < scores.size(); ++i) {
    const LineEvidence& line = evidence.lines[i];
    if (const Finding* best = best_finding(line); best != nullptr && best->ranks_as_repair()) {
      const double cost =
          repair_cost(line, best->mutant.cost) + handicaps[i] + (has_history && !line.is_recent ? 4 : 0);
      scores[i] = repair_score + 1 / (1 + std::max(0.0, cost));
    } else if (has_history) {
      scores[i] = 0.6 * scores[i] + (line.is_recent ? 0.4 * std::sqrt(spectrum[i]) : 0);
    }
  }
  return scores;
}

}  // namespace mbfl
