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
  for (const CandidateFix& fix : line.fixes) chance += fix.ranks_as_repair() ? std::exp(cheapest - fix.mutant.cost) : 0;
  return cheapest - 0.3 * std::log(chance);
}

double progress(const LineEvidence& line, TestCounts suite) {
  double best = 0;
  for (const Kills& kills : line.mutants) best = std::max(best, ochiai({kills.closer, kills.broken}, suite));
  return best;
}

/// By line, the merit of its best partial repair. An edit that does the same at several points along a value's way
/// says little about any one of them.
std::vector<double> partial_merits(const Evidence& evidence) {
  const auto effect_of = [](const CandidateFix& fix) {
    return std::tuple(fix.mutant.operator_id, fix.fixed, fix.broken);
  };
  std::map<decltype(effect_of({})), std::set<const LineEvidence*>> lines_with;
  for (const LineEvidence& line : evidence.lines) {
    for (const CandidateFix& fix : line.fixes) lines_with[effect_of(fix)].insert(&line);
  }
  std::vector<double> merits;
  for (const LineEvidence& line : evidence.lines) {
    double& best = merits.emplace_back(0);
    for (const CandidateFix& fix : line.fixes)
      best = std::max(best, merit(fix) / (0.7 + 0.3 * static_cast<double>(lines_with[effect_of(fix)].size())));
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

double merit(const CandidateFix& fix) {
  const double fixed = fix.fixed / std::max(1.0, static_cast<double>(fix.tried.failing));
  const double broken = fix.extrapolation * fix.broken / std::max(1.0, static_cast<double>(fix.tried.passing));
  // Among thousands of far-fetched mutants, some fit by chance.
  return fixed / (1 + 8 * broken) * (1 - 0.06 * std::clamp(fix.mutant.cost, 0.0, 12.0)) *
         (fix.misses_reported ? 0.5 : 1);
}

const CandidateFix* best_fix(const LineEvidence& line) {
  const auto best = std::ranges::max_element(line.fixes, {}, [](const CandidateFix& fix) {
    return std::tuple(fix.checked, fix.ranks_as_repair(), fix.ranks_as_repair() ? -fix.mutant.cost : merit(fix));
  });
  return best == line.fixes.end() ? nullptr : &*best;
}

const CandidateFix* checked_deletion(const LineEvidence& line) {
  const auto deletion = std::ranges::find_if(line.fixes, [&](const CandidateFix& fix) {
    return fix.checked && fix.mutant.is_deletion() && fix.mutant.statement == best_fix(line)->mutant.statement;
  });
  return deletion == line.fixes.end() ? nullptr : &*deletion;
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
    if (const CandidateFix* best = best_fix(line); best != nullptr && best->ranks_as_repair()) {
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
