#include "rank/features.hpp"

#include <cmath>
#include <numeric>

#include "rank/formulas.hpp"

namespace mbfl {

FeatureTable::FeatureTable(const Evidence& of) : evidence(of), code(*of.code) {
  const auto is_reached = [&](const Node* statement) {
    return std::ranges::any_of(failing_tests(), [&](const TestRecord& test) { return test.reaches(*statement); });
  };
  for (std::size_t i = 0; i < evidence.lines.size(); ++i) {
    Row row{i, evidence.lines[i], {}};
    std::ranges::copy_if(code.locations()[i].statements, std::back_inserter(row.statements), is_reached);
    if (row.statements.empty() && !row.line.fixes.empty()) row.statements = code.locations()[i].statements;
    if (!row.statements.empty()) rows.push_back(std::move(row));
  }
  if (rows.empty()) return;
  add_spectrum_features(*this);
  add_shape_features(*this);
  add_mutation_features(*this);
  if (evidence.has_given_tests) {
    add_forcing_features(*this);
    add_trace_features(*this);
  }
  add_word_features(*this);
  add_neighbour_features(*this);
}

Column FeatureTable::by_row(const std::function<double(const Row&)>& value_of) const {
  Column values;
  std::ranges::transform(rows, std::back_inserter(values), value_of);
  return values;
}

Column FeatureTable::by_statement(const std::function<double(const Node&)>& value_of) const {
  return by_row([&](const Row& row) {
    double best = -HUGE_VAL;
    for (const Node* statement : row.statements) best = std::max(best, value_of(*statement));
    return best;
  });
}

Column FeatureTable::best_in_function(const Column& values) const {
  std::map<const Node*, double> best;
  for (std::size_t i = 0; i < rows.size(); ++i)
    best[&rows[i].function()] = std::max(best[&rows[i].function()], values[i]);
  return by_row([&](const Row& row) { return best.at(&row.function()); });
}

Column FeatureTable::best_related(const Column& values, Relation::Kind kind) const {
  std::vector<double> best(evidence.lines.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const Relation& relation : rows[i].line.relations) {
      if (relation.kind == kind && relation.location != rows[i].location)
        best[relation.location] = std::max(best[relation.location], values[i]);
    }
  }
  return by_row([&](const Row& row) { return best[row.location]; });
}

Column FeatureTable::operator[](std::string_view name) const {
  return features.at(std::ranges::find(features, name, &Feature::name) - features.begin()).values;
}

Column relative(Column values) {
  const double best = std::ranges::max(values);
  for (double& value : values) value = ratio(value, best);
  return values;
}

Column diluted(Column values) {
  const double divisor = std::sqrt(std::max(1.0, std::accumulate(values.begin(), values.end(), 0.0)));
  for (double& value : values) value /= divisor;
  return values;
}

Column highest(Column values) {
  const double best = std::ranges::max(values);
  for (double& value : values) value = best > 0 && value == best ? 1 : 0;
  return values;
}

Column product(Column values, const Column& others) {
  std::ranges::transform(values, others, values.begin(), std::multiplies());
  return values;
}

}  // namespace mbfl
