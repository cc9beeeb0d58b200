#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "mutate/mutant.hpp"
#include "mutate/terms.hpp"

namespace mbfl {

/// What an operator works with at one statement: it reads the surroundings here and puts its edits here.
class Proposals {
 public:
  /// `part` is one of the statement's `own_parts`.
  Proposals(const Node& statement, const Node& part, const Ingredients& ingredients)
      : statement_(statement), part_(part), ingredients_(ingredients) {}

  [[nodiscard]] const Ingredients& ingredients() const { return ingredients_; }
  [[nodiscard]] const Stock& stock() const { return ingredients_.stock_at(statement_); }
  [[nodiscard]] const Shape& shape_of(const Node& expression) const { return ingredients_.shape_of(expression); }
  /// Whether `node` is an operand that has had one of those types.
  [[nodiscard]] bool is(const Node& node, Types types) const {
    return node.is_operand() && !node.only_wraps() && !node.parent->is(Kind::expression_statement) &&
           shape_of(node).types.has(types);
  }

  /// The terms of up to that origin that can be written at `place` and could pass for `shape`.
  std::vector<const Term*> terms(const Node& place, const Shape& shape, Term::Origin farthest);
  std::vector<const Term*> numbers(const Node& place, Term::Origin farthest);
  std::vector<const Term*> tests(const Node& place);

  /// `cost` adds to the operator's own.
  void propose(Edits edits, double cost = 0, std::string phrase = {}) {
    made_.push_back({&statement_, {}, cost, std::move(edits), std::move(phrase)});
  }
  void replace(const Node& expression, const Code& code, double cost = 0) {
    propose({substitution(expression, code)}, cost);
  }
  /// Replaces a token of the source, given as a view of it.
  void respell(std::string_view token, std::string_view text, double cost = 0);

  std::vector<Mutant> take() { return std::exchange(made_, {}); }

 private:
  const std::vector<Term>& own_terms();

  const Node& statement_;
  const Node& part_;
  const Ingredients& ingredients_;
  std::optional<std::vector<Term>> terms_;
  std::optional<std::vector<Term>> borrowed_;
  std::optional<std::vector<Term>> tests_;
  std::vector<Mutant> made_;
};

}  // namespace mbfl
