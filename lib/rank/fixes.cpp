#include "rank/fixes.hpp"

#include <cmath>

#include "rank/formulas.hpp"
#include "rank/recency.hpp"

namespace mbfl {
namespace {

/// Large, since the right edit breaks no test.
constexpr double breaking_penalty = 8;
/// Among thousands of far-fetched mutants, some fit by chance. The bound leaves each some merit.
constexpr double discount_per_cost = 0.06;
constexpr double max_discounted_cost = 12;
/// An edit that leaves the reported failure may be fixing another fault.
constexpr double merit_if_reported_fails = 0.5;

/// Many ways to say the same repair add a little, not their full chance.
constexpr double worth_of_more_repairs = 0.3;
/// In cost. Given tests let more wrong repairs through, so coverage has more say among them.
constexpr double max_handicap = 0.8;
constexpr double max_handicap_in_given_tests = 2.2;
/// A workaround is shown only if no other repair of its line is nearly as natural.
constexpr double cost_of_a_workaround = 1.5;

double cost_of(const CandidateFix& fix) {
  return fix.mutant.cost + (fix.workaround != Workaround::none ? cost_of_a_workaround : 0);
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
    return std::tuple(fix.checked, fix.ranks_as_repair(), fix.ranks_as_repair() ? -cost_of(fix) : merit(fix));
  });
  return best == line.fixes.end() ? nullptr : &*best;
}

const CandidateFix* checked_deletion(const LineEvidence& line) {
  const auto deletion = std::ranges::find_if(line.fixes, [&](const CandidateFix& fix) {
    return fix.checked && fix.mutant.is_deletion() && fix.mutant.statement == best_fix(line)->mutant.statement;
  });
  return deletion == line.fixes.end() ? nullptr : &*deletion;
}

const CandidateFix* fix_to_show(const LineEvidence& line, const Evidence& evidence) {
  const CandidateFix* deletion = evidence.has_given_tests ? nullptr : checked_deletion(line);
  return deletion != nullptr ? deletion : best_fix(line);
}

double cost_of_repairs(const LineEvidence& line) {
  const CandidateFix* best = best_fix(line);
  if (best == nullptr || !best->ranks_as_repair()) return HUGE_VAL;
  double chance = 0;
  for (const CandidateFix& fix : line.fixes)
    chance += fix.ranks_as_repair() ? std::exp(cost_of(*best) - cost_of(fix)) : 0;
  return cost_of(*best) - worth_of_more_repairs * std::log(chance);
}

std::vector<double> repair_handicaps(const Evidence& evidence) {
  std::vector<double> handicaps;
  for (const LineEvidence& line : evidence.lines) handicaps.push_back(ochiai(line.reached, evidence.suite));
  // Among given tests few fail, so all values are low, and each is taken relative to the best.
  const double best = evidence.has_given_tests ? std::ranges::max(handicaps) : 1;
  for (double& value : handicaps)
    value = (evidence.has_given_tests ? max_handicap_in_given_tests : max_handicap) * (1 - ratio(value, best));
  const Regression* regression = evidence.regression();
  if (regression == nullptr) return handicaps;
  // Coverage only tells the guilty lines apart.
  double least = HUGE_VAL;
  for (const auto& [location, share] : regression->guilty) least = std::min(least, handicaps[location]);
  for (std::size_t i = 0; i < handicaps.size(); ++i)
    handicaps[i] += regression->guilty.contains(i) ? -least : handicap_by_age(*regression, i);
  return handicaps;
}

}  // namespace mbfl
