#include "rank/combined.hpp"

#include <cmath>
#include <map>
#include <set>

#include "rank/formulas.hpp"
#include "rank/recency.hpp"

namespace mbfl {
namespace {

/// For a line without a repair. An edit that nearly repairs it says most, then which tests reach it.
namespace weight_of {
constexpr double partial_repair = 0.32;
constexpr double spectrum = 0.25;
constexpr double fixable = 0.10;
constexpr double streak = 0.08;
constexpr double metallaxis = 0.06;
constexpr double muse = 0.05;
constexpr double switchable = 0.05;
constexpr double progress = 0.03;
/// Given tests are few, so the place of the symptom counts for more among them.
constexpr double symptom = 0.04;
constexpr double symptom_in_given_tests = 0.12;
/// Where history is known, a recent change counts for much, but for less than the blend of the above.
constexpr double blend = 0.6;
constexpr double recency = 0.4;
}  // namespace weight_of

/// A long streak must not outweigh the rest, so its value levels off.
constexpr double half_weight_streak = 6;
/// Keeps the divisor above 0.
constexpr double min_best_spectrum = 1e-9;

/// A line that gives another its values is closer to it than a mere neighbour.
namespace pull_on {
constexpr double declaration = 0.7;
constexpr double supplier = 0.6;
constexpr double caller = 0.4;
constexpr double line_before = 0.4;
constexpr double line_after = 0.3;
/// Above 1, so that the code can overtake its condition.
constexpr double guarded_code = 1.1;
}  // namespace pull_on

/// Scores from given tests rest on fewer failures, so less of them is passed on.
constexpr double pull_in_given_tests = 0.5;
/// No relation lifts a line among those with a repair.
constexpr double max_raised_score = 0.99;

/// Large, since the right edit breaks no test.
constexpr double breaking_penalty = 8;
/// Among thousands of far-fetched mutants, some fit by chance. The bound leaves each some merit.
constexpr double discount_per_cost = 0.06;
constexpr double max_discounted_cost = 12;
/// An edit that leaves the reported failure may be fixing another fault.
constexpr double merit_if_reported_fails = 0.5;
/// These add up to 1, so that an effect that only one line has keeps all its merit.
constexpr double undivided_merit = 0.7;
constexpr double divided_merit = 0.3;

/// Many ways to say the same repair add a little, not their full chance.
constexpr double worth_of_more_repairs = 0.3;
/// In cost. Given tests let more wrong repairs through, so coverage has more say among them.
constexpr double max_handicap = 0.8;
constexpr double max_handicap_in_given_tests = 2.2;
/// In cost, for all of a line's blended score and for all of the change. They order the lines of one guilty change.
constexpr double worth_of_blend_among_guilty = 1;
constexpr double worth_of_guilt = 0.4;

/// The cost of a line's repairs taken together.
double repair_cost(const LineEvidence& line, double cheapest) {
  double chance = 0;
  for (const CandidateFix& fix : line.fixes) chance += fix.ranks_as_repair() ? std::exp(cheapest - fix.mutant.cost) : 0;
  return cheapest - worth_of_more_repairs * std::log(chance);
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
    for (const CandidateFix& fix : line.fixes) {
      const auto lines = static_cast<double>(lines_with[effect_of(fix)].size());
      best = std::max(best, merit(fix) / (undivided_merit + divided_merit * lines));
    }
  }
  return merits;
}

/// By line. Among given tests few fail, so all values are low, and each is taken relative to the best.
std::vector<double> spectrum_of(const Evidence& evidence) {
  std::vector<double> scores;
  for (const LineEvidence& line : evidence.lines) scores.push_back(ochiai(line.reached, evidence.suite));
  const double best = evidence.has_given_tests ? std::max(std::ranges::max(scores), min_best_spectrum) : 1;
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
        {weight_of::partial_repair, merits[i]},
        {weight_of::spectrum, spectrum[i]},
        {weight_of::fixable, line.fixable},
        {weight_of::streak, line.streak / (line.streak + half_weight_streak)},
        {weight_of::metallaxis, std::max(0.0, by_metallaxis[i])},
        {weight_of::muse, std::clamp(by_muse[i], 0.0, 1.0)},
        {weight_of::switchable, line.switchable},
        {evidence.has_given_tests ? weight_of::symptom_in_given_tests : weight_of::symptom, line.at_symptom},
        {weight_of::progress, progress(line, evidence.suite)},
    };
    double& score = scores.emplace_back(0);
    for (const auto& [weight, value] : weighted) score += weight * value;
  }
  return scores;
}

/// How far a related line's score moves towards that of `line`.
double pull(const LineEvidence& line, Relation::Kind kind, const LineEvidence& other) {
  switch (kind) {
    case Relation::Kind::declares: return pull_on::declaration;
    case Relation::Kind::supplies: return pull_on::supplier;
    case Relation::Kind::calls: return pull_on::caller;
    case Relation::Kind::precedes: return pull_on::line_before;
    case Relation::Kind::follows: return pull_on::line_after;
    // Where the guarded code has as much to get wrong and fixes as much, changing the condition only keeps it from
    // running.
    default:
      return line.fixable > 0 && other.fixable >= line.fixable && other.mutants.size() >= line.mutants.size()
                 ? pull_on::guarded_code
                 : 0;
  }
}

/// What no mutant reaches, such as missing code, shows on the lines around it.
std::vector<double> spread(const Evidence& evidence, const std::vector<double>& scores) {
  std::vector<double> raised = scores;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    for (const auto& [kind, k] : evidence.lines[i].relations) {
      const LineEvidence& other = evidence.lines[k];
      const double share = (evidence.has_given_tests ? pull_in_given_tests : 1) * pull(evidence.lines[i], kind, other) *
                           other.reached.failing / evidence.suite.failing;
      raised[k] = std::max(raised[k], std::min(max_raised_score, scores[k] + share * (scores[i] - scores[k])));
    }
  }
  return raised;
}

}  // namespace

double merit(const CandidateFix& fix) {
  const double fixed = fix.fixed / std::max(1.0, static_cast<double>(fix.tried.failing));
  const double broken = fix.extrapolation * fix.broken / std::max(1.0, static_cast<double>(fix.tried.passing));
  return fixed / (1 + breaking_penalty * broken) *
         (1 - discount_per_cost * std::clamp(fix.mutant.cost, 0.0, max_discounted_cost)) *
         (fix.misses_reported ? merit_if_reported_fails : 1);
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
  for (double& value : handicaps)
    value = (evidence.has_given_tests ? max_handicap_in_given_tests : max_handicap) * (1 - value);
  const Regression* regression = evidence.regression();
  if (regression == nullptr) return handicaps;
  // Coverage only tells the guilty lines apart.
  double least = HUGE_VAL;
  for (const auto& [location, share] : regression->guilty) least = std::min(least, handicaps[location]);
  for (std::size_t i = 0; i < handicaps.size(); ++i)
    handicaps[i] += regression->guilty.contains(i) ? -least : handicap_by_age(*regression, i);
  return handicaps;
}

double score_of_repair(double cost) { return repair_score + 1 / (1 + std::max(0.0, cost)); }

std::vector<double> combined(const Evidence& evidence) {
  const Regression* regression = evidence.regression();
  const std::vector<double> spectrum = spectrum_of(evidence);
  const std::vector<double> handicaps = repair_handicaps(evidence);
  std::vector<double> scores = spread(evidence, blend(evidence));
  for (std::size_t i = 0; i < scores.size(); ++i) {
    const LineEvidence& line = evidence.lines[i];
    const CandidateFix* best = best_fix(line);
    double cost = best != nullptr && best->ranks_as_repair() ? repair_cost(line, best->mutant.cost) : HUGE_VAL;
    if (regression != nullptr) {
      cost += handicap_of_doubt(*regression, i, best != nullptr ? best->agreement : Agreement::unknown);
      if (regression->is_dispensable() && regression->guilty.contains(i))
        cost = std::min(cost, regression->undo_cost) - worth_of_blend_among_guilty * scores[i] +
               worth_of_guilt * (1 - regression->guilty.at(i));
      scores[i] =
          weight_of::blend * scores[i] + weight_of::recency * recency_of(*regression, i) * std::sqrt(spectrum[i]);
    }
    if (cost < HUGE_VAL) scores[i] = score_of_repair(cost + handicaps[i]);
  }
  return scores;
}

}  // namespace mbfl
