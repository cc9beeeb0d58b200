// What edits of a line do to the tests.
#include <cmath>
#include <set>

#include "rank/features.hpp"
#include "rank/fixes.hpp"
#include "rank/formulas.hpp"

namespace mbfl {
namespace {

/// A repair that costs this much says nothing by how it reads.
constexpr double max_telling_cost = 10;
/// Few of the edits that pass by luck are cheaper.
constexpr double max_cost_of_a_slip = 5;
/// A long streak must not outweigh the rest, so its value levels off.
constexpr double half_weight_streak = 6;
/// These add up to 1, so that an effect that only one line has keeps all its merit.
constexpr double undivided_merit = 0.7;
constexpr double divided_merit = 0.3;
/// With so many passing tests through a line, a repair there has been well tried.
constexpr double many_tests = 100;

void add_repair_features(FeatureTable& table) {
  const auto of_repair = [&](const auto& value_of) {
    return table.by_row([&](const FeatureTable::Row& row) {
      const CandidateFix* best = best_fix(row.line);
      return best != nullptr && best->ranks_as_repair() ? static_cast<double>(value_of(*best, row.line)) : 0;
    });
  };
  const Column repaired = of_repair([](const CandidateFix&, const LineEvidence&) { return 1; });
  const Column natural = of_repair([](const CandidateFix&, const LineEvidence& line) {
    return 1 - std::min(cost_of_repairs(line), 2 * max_telling_cost) / max_telling_cost;
  });
  table.add("repair/any", repaired);
  table.add("repair/natural", natural);
  table.add("repair/common-slip", of_repair([](const CandidateFix& fix, const LineEvidence& line) {
              return fix.workaround == Workaround::none ? std::max(0.0, 1 - cost_of_repairs(line) / max_cost_of_a_slip)
                                                        : 0;
            }));
  table.add("repair/most-natural", highest(natural));
  table.add("repair/ochiai", product(repaired, table["spectrum/ochiai"]));
  table.add("repair/tested", of_repair([](const CandidateFix&, const LineEvidence& line) {
              return std::min(1.0, std::log1p(line.reached.passing) / std::log(many_tests));
            }));
  table.add("repair/workaround",
            of_repair([](const CandidateFix& fix, const LineEvidence&) { return fix.workaround != Workaround::none; }));
  const bool has_slip = std::ranges::max(table["repair/common-slip"]) > 0;
  table.add("repair/workaround-beside-slip", has_slip ? table["repair/workaround"] : Column(table.rows.size()));
}

}  // namespace

Column merits_in(const FeatureTable& table) {
  const auto effect_of = [](const CandidateFix& fix) {
    return std::tuple(fix.mutant.operator_id, fix.fixed, fix.broken);
  };
  std::map<decltype(effect_of({})), std::set<std::size_t>> lines_with;
  for (const FeatureTable::Row& row : table.rows) {
    for (const CandidateFix& fix : row.line.fixes) lines_with[effect_of(fix)].insert(row.location);
  }
  return table.by_row([&](const FeatureTable::Row& row) {
    double best = 0;
    for (const CandidateFix& fix : row.line.fixes) {
      const auto lines = static_cast<double>(lines_with[effect_of(fix)].size());
      best = std::max(best, merit(fix) / (undivided_merit + divided_merit * lines));
    }
    return best;
  });
}

Column unless_repaired(Column values, const FeatureTable& table) {
  std::ranges::transform(values, table["repair/any"], values.begin(),
                         [](double value, double repaired) { return value * (1 - repaired); });
  return values;
}

void add_mutation_features(FeatureTable& table) {
  add_repair_features(table);
  const Evidence& evidence = table.evidence;
  const auto column = [&](const auto& value_of) {
    return table.by_row([&](const FeatureTable::Row& row) { return value_of(row.line); });
  };
  const auto add = [&](std::string_view name, Column values) {
    table.add(name, unless_repaired(std::move(values), table));
  };
  const auto add_formula = [&](std::string_view name, const std::vector<double>& scores) {
    add(name, table.by_row([&](const FeatureTable::Row& row) { return std::clamp(scores[row.location], 0.0, 1.0); }));
  };
  const Column merits = merits_in(table);
  add("edits/merit", merits);
  add("edits/most-merit", highest(merits));
  add("edits/fixable", column([](const LineEvidence& line) { return line.fixable; }));
  add("edits/nearly-harmless", column([](const LineEvidence& line) {
        return std::ranges::any_of(line.fixes, [](const CandidateFix& fix) { return fix.broken <= 1; });
      }));
  add("edits/streak",
      column([](const LineEvidence& line) { return line.streak / (line.streak + half_weight_streak); }));
  add("edits/progress", column([&](const LineEvidence& line) {
        double best = 0;
        for (const Kills& kills : line.mutants)
          best = std::max(best, ochiai({kills.closer, kills.broken}, evidence.suite));
        return best;
      }));
  add("edits/share-closer", column([&](const LineEvidence& line) {
        double sum = 0;
        for (const Kills& kills : line.mutants) sum += ratio(kills.closer, evidence.suite.failing);
        return ratio(sum, static_cast<double>(line.mutants.size()));
      }));
  add_formula("edits/metallaxis", metallaxis(evidence));
  add_formula("edits/muse", muse(evidence));
  table.add("forcing/flip", column([](const LineEvidence& line) { return line.switchable; }));
  table.add("stack/thrown", column([](const LineEvidence& line) { return std::min(1.0, line.at_symptom); }));
}

}  // namespace mbfl
