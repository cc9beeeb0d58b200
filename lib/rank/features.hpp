// What the model knows of each line: named numbers, most of them from 0 to 1. A name begins with its family.
#pragma once

#include <functional>
#include <span>

#include "evidence/evidence.hpp"

namespace mbfl {

/// By row of a `FeatureTable`.
using Column = std::vector<double>;

/// It has a row for each line that a failing test reaches, or that has a candidate fix.
class FeatureTable {
 public:
  struct Row {
    std::size_t location;
    const LineEvidence& line;
    std::vector<const Node*> statements;  ///< Those that failing tests reach, or else all.

    [[nodiscard]] const Node& function() const { return statements.front()->enclosing_function(); }
  };
  struct Feature {
    std::string_view name;
    Column values;
  };

  explicit FeatureTable(const Evidence& of);

  [[nodiscard]] std::span<const TestRecord> failing_tests() const {
    return std::span(evidence.tests).first(evidence.suite.failing);
  }

  [[nodiscard]] Column by_row(const std::function<double(const Row&)>& value_of) const;
  /// A line has the highest value of its statements.
  [[nodiscard]] Column by_statement(const std::function<double(const Node&)>& value_of) const;
  /// The highest value in each line's function.
  [[nodiscard]] Column best_in_function(const Column& values) const;
  /// The highest value of the lines to which each stands in that relation.
  [[nodiscard]] Column best_related(const Column& values, Relation::Kind kind) const;

  void add(std::string_view name, Column values) { features.push_back({name, std::move(values)}); }
  /// One that has been added.
  [[nodiscard]] Column operator[](std::string_view name) const;

  const Evidence& evidence;
  const Codebase& code;
  std::vector<Row> rows;
  std::vector<Feature> features;
};

/// Each over the highest.
Column relative(Column values);
/// Each over the root of their sum: what many lines have says less of each.
Column diluted(Column values);
/// 1 for the rows with the highest value, if that is above 0.
Column highest(Column values);
Column product(Column values, const Column& others);

/// That of each line's best candidate fix. An edit that does the same at several points along a value's way says little
/// about any one of them.
Column merits_in(const FeatureTable& table);
/// 0 where there is a repair, beside which weaker evidence from edits says nothing.
Column unless_repaired(Column values, const FeatureTable& table);

// Later families read the features of earlier ones.
void add_spectrum_features(FeatureTable& table);
void add_shape_features(FeatureTable& table);
void add_mutation_features(FeatureTable& table);
void add_forcing_features(FeatureTable& table);
void add_trace_features(FeatureTable& table);
void add_word_features(FeatureTable& table);
void add_neighbour_features(FeatureTable& table);

}  // namespace mbfl
