// The mutation operators. Each file in operators/ holds one family and its table.
#pragma once

#include <initializer_list>
#include <limits>
#include <span>
#include <vector>

#include "base/tokens.hpp"
#include "mutate/costs.hpp"
#include "mutate/proposals.hpp"

namespace mbfl {

struct Operator {
  std::string_view id;
  Tier tier;
  /// The least that its mutants cost. Each also pays for being one of many at its node.
  double cost;
  /// Called for a statement and for each node that belongs to it.
  void (*propose)(const Node& node, Proposals& out);
};

/// A function that is more lines away than this is unlikely to be the one that was meant.
inline constexpr int function_reach = 600;

using Operators = std::span<const Operator>;

Operators symbol_operators();
Operators constant_operators();
Operators name_operators();
Operators condition_operators();
Operators missing_call_operators();
Operators missing_term_operators();
Operators surplus_operators();
Operators shape_operators();
Operators statement_operators();
Operators pair_operators();
Operators pattern_operators();
Operators text_operators();
Operators nullish_operators();
Operators missing_statement_operators();

std::vector<Operator> all_operators();

/// The id of the operator that is or once was called `name`, as a view that lasts. Nothing if there is none.
std::optional<std::string_view> operator_named(std::string_view name);
/// Stands for the operator of a mutant that joins two others.
inline constexpr std::string_view two_edits = "two-edits";

/// The distinct mutants of one tier at one statement that cost no more than `max_cost`, cheapest first.
std::vector<Mutant> mutants_at(const Node& statement, const Ingredients& ingredients, Tier tier,
                               double max_cost = std::numeric_limits<double>::infinity());

/// Whether a value is stored, passed or returned, rather than part of a larger sum or test.
inline bool is_handed_on(const Node& node) {
  if (node.parent->only_wraps()) return is_handed_on(*node.parent);
  return !node.parent->is(Kind::binary, Kind::unary, Kind::member) && node.role != Role::increment;
}

inline bool in_loop(const Node& node) {
  return node.parent != nullptr && !node.parent->is_function() && (node.parent->is_loop() || in_loop(*node.parent));
}

/// Whether the statement does nothing but give a function or a class a name, or load a module.
bool only_defines(const Node& statement);

/// Calls `use` with each other word of any family that has `word`. A family is a list of words between blanks.
template <typename Use>
void for_each_sibling(std::string_view word, std::initializer_list<std::string_view> families, const Use& use) {
  for (std::string_view family : families) {
    if (!is_among(word, family)) continue;
    while (!family.empty()) {
      const std::string_view sibling = family.substr(0, family.find(' '));
      family.remove_prefix(std::min(sibling.size() + 1, family.size()));
      if (sibling != word) use(sibling);
    }
  }
}

}  // namespace mbfl
