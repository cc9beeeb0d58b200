#include "rank/model.hpp"

#include <cmath>

#include "rank/features.hpp"
#include "rank/fixes.hpp"
#include "rank/recency.hpp"
#include "rank/weights.hpp"

namespace mbfl {
namespace {

/// No evidence makes a line certain, and a line that a failing test runs is never ruled out.
constexpr double max_share = 0.999;
constexpr double min_share = 1e-7;

/// The model was fitted on faults that lie in the ranked code. This is the most that a line gets where the evidence
/// would look the same if the fault were in a data file, a package or the test.
constexpr double max_probability_without_contrast = 0.65;

// History is weighed by hand, in costs.

constexpr double log_odds_of_a_cost = 2;
/// For all of a line's share by the model, and for all of the change. They order the lines of one guilty change.
constexpr double worth_of_share_among_guilty = 1;
constexpr double worth_of_guilt = 0.4;
/// Beside a guilty change, against the least likely line that has a repair.
constexpr double cost_of_having_no_repair = 1;

double weight_of(std::string_view name, const Evidence& evidence) {
  const std::span<const Weight> weights = fitted_weights();
  const auto found = std::ranges::find(weights, name, &Weight::name);
  return found == weights.end() ? 0 : evidence.has_given_tests ? found->in_given_tests : found->in_generated_tests;
}

/// By line, and then for what is outside statements.
using LogOdds = std::vector<double>;

LogOdds log_odds_in(const Evidence& evidence) {
  const FeatureTable table(evidence);
  LogOdds odds(evidence.lines.size() + 1, -HUGE_VAL);
  for (const FeatureTable::Row& row : table.rows) odds[row.location] = 0;
  for (const auto& [name, values] : table.features) {
    const double weight = weight_of(name, evidence);
    for (std::size_t i = 0; i < values.size(); ++i) odds[table.rows[i].location] += weight * values[i];
  }
  return odds;
}

/// The softmax function.
std::vector<double> shares_of(LogOdds odds) {
  const double best = std::ranges::max(odds);
  double total = 0;
  for (double& value : odds) total += value = value > -HUGE_VAL ? std::exp(value - best) : 0;
  for (double& value : odds) value = value > 0 ? value / total : 0;
  return odds;
}

double handicap_of_repair(const Evidence& evidence, std::size_t location) {
  const CandidateFix* best = best_fix(evidence.lines[location]);
  return handicap_of_doubt(*evidence.regression(), location, best != nullptr ? best->agreement : Agreement::unknown);
}

/// For a change that can simply be undone. Only a more natural repair goes before that.
void put_undo_first(const Evidence& evidence, LogOdds& odds) {
  const Regression& regression = *evidence.regression();
  const std::vector<double> shares = shares_of(odds);
  std::vector<double> costs = repair_handicaps(evidence);
  for (std::size_t i = 0; i < costs.size(); ++i) {
    double cost = cost_of_repairs(evidence.lines[i]) + handicap_of_repair(evidence, i);
    if (regression.guilty.contains(i))
      cost = std::min(cost, regression.undo_cost) - worth_of_share_among_guilty * shares[i] +
             worth_of_guilt * (1 - regression.guilty.at(i));
    costs[i] += cost;
  }
  costs.push_back(regression.guilty.empty() ? cost_as_repair(regression) : HUGE_VAL);
  double highest_cost = -HUGE_VAL;
  for (const double cost : costs) highest_cost = std::max(highest_cost, cost < HUGE_VAL ? cost : -HUGE_VAL);
  for (std::size_t i = 0; i < costs.size(); ++i) {
    odds[i] = costs[i] < HUGE_VAL
                  ? -log_odds_of_a_cost * costs[i]
                  : std::log(shares[i]) - log_odds_of_a_cost * (highest_cost + cost_of_having_no_repair);
  }
}

void weigh_history(const Evidence& evidence, LogOdds& odds) {
  const Regression& regression = *evidence.regression();
  for (std::size_t i = 0; i < evidence.lines.size(); ++i)
    odds[i] -= log_odds_of_a_cost * handicap_by_age(regression, i);
  if (regression.is_dispensable() || regression.is_outside_statements()) put_undo_first(evidence, odds);
}

/// Whether a change there gives a right result, or some passing test does without the line.
bool has_contrast(const Evidence& evidence, std::size_t location) {
  const LineEvidence& line = evidence.lines[location];
  return !evidence.knows_no_result &&
         (!line.fixes.empty() || line.reached.passing < evidence.suite.passing || evidence.regression() != nullptr);
}

}  // namespace

Probabilities probabilities_in(const Evidence& evidence) {
  LogOdds odds = log_odds_in(evidence);
  if (evidence.regression() != nullptr) weigh_history(evidence, odds);
  const double slope = weight_of("calibration/slope", evidence);
  const double offset = weight_of("calibration/offset", evidence);
  std::vector<double> chances = shares_of(odds);
  for (std::size_t i = 0; i < chances.size(); ++i) {
    if (odds[i] == -HUGE_VAL) continue;
    const double share = min_share + (max_share - min_share) * chances[i];
    chances[i] = 1 / (1 + std::exp(-offset - slope * std::log(share / (1 - share))));
  }
  const double outside = chances.back();
  chances.pop_back();
  // All lines give way alike, so that they keep their order.
  const auto leader = std::ranges::max_element(chances);
  if (leader != chances.end() && !has_contrast(evidence, leader - chances.begin())) {
    const double factor = std::min(1.0, max_probability_without_contrast / *leader);
    for (double& chance : chances) chance *= factor;
  }
  return {std::move(chances), outside};
}

}  // namespace mbfl
