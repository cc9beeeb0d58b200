#pragma once

#include <vector>

#include "mutate/ingredients.hpp"

namespace mbfl {

/// An expression that can be written at some statement.
struct Term {
  enum class Origin {
    variable,
    field,     ///< Of a variable, or its length.
    nearby,    ///< A field of a field, or an expression from the same function.
    borrowed,  ///< An expression from elsewhere, or made up, over the variables here.
  };

  Code code;
  const Shape* shape = nullptr;  ///< It lasts as long as the ingredients.
  Origin origin = Origin::variable;
  double cost = 0;
  std::uint32_t ready = 0;        ///< The offset from which its variables have values.
  const Binding* root = nullptr;  ///< The variable that a path starts with, unless that is `this`.
};

/// Variables and paths, then nearby expressions.
std::vector<Term> terms_at(const Node& statement, const Ingredients& ingredients);

/// The program's expressions, with each variable as one of the same name or shape that is in scope.
std::vector<Term> borrowed_terms_at(const Node& statement, const Ingredients& ingredients);

/// Conditions worth adding at `statement`: the program's own and their opposites, and tests for nothing and emptiness.
std::vector<Term> tests_at(const Node& statement, const Ingredients& ingredients, const std::vector<Term>& terms);

}  // namespace mbfl
