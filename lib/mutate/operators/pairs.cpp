// Two mistakes at once, made of the classic operators' edits.
#include <array>

#include "mutate/operators.hpp"

namespace mbfl {
namespace {

/// The cheapest classic operator's cost. It is taken off each edit, since these operators charge their own.
constexpr double classic_base_cost = 1;

/// The same mistake wherever the function repeats the expression, as after copying a line.
void twins(const Node& node, Proposals& out) {
  // A mistake is seldom copied more often than this.
  constexpr std::size_t max_twins = 4;
  if (node.statement_index < 0) return;
  const Node& function = node.enclosing_function();
  for (const Mutant& mutant : mutants_at(node, out.ingredients(), Tier::classic)) {
    const Node& changed = node_around(node, mutant.edits);
    // Without a semicolon, a statement spans just what its expression does.
    if (!changed.is_expression() || mutant.is_deletion()) continue;
    // These suit only their own place: a twin may be assigned to, or stand within its statement.
    if (mutant.operator_id == "optional-link" || mutant.edits.front().text.starts_with(';')) continue;
    // A bare name or number is everywhere, so beyond this statement its surroundings must match too.
    const bool is_bare = changed.children.empty();
    const auto is_twin = [&](const Node& other) {
      if (other.text != changed.text || other.kind != changed.kind || other.binding != changed.binding) return false;
      if (other.is_target() != changed.is_target() || other.is_operand() != changed.is_operand()) return false;
      return !is_bare || other.enclosing_statement() == &node || other.parent->text == changed.parent->text;
    };
    const Code code(edited_text(changed, mutant.edits),
                    mutant.operator_id == "shift-bound" ? precedence_of("+") : Code(changed).precedence);
    Edits edits;
    walk(function.is_function() ? function : node, [&](const Node& other) {
      if (is_twin(other)) edits.push_back(substitution(other, code));
    });
    if (edits.size() > 1 && edits.size() <= max_twins) out.propose(std::move(edits), mutant.cost - classic_base_cost);
  }
}

void two_slips(const Node& node, Proposals& out) {
  // The pairs grow with the square of this.
  constexpr std::size_t max_halves = 36;
  // Two slips at once are plausible only if each is a common one.
  constexpr double max_likely_cost = 3.5;
  if (node.statement_index < 0) return;
  std::vector<Mutant> halves = mutants_at(node, out.ingredients(), Tier::classic);
  std::ranges::move(mutants_at(node, out.ingredients(), Tier::likely, max_likely_cost), std::back_inserter(halves));
  std::erase_if(halves, [&](const Mutant& half) { return half.edits.size() > 1 || !half.phrase.empty(); });
  std::ranges::stable_sort(halves, {}, &Mutant::cost);
  halves.resize(std::min(halves.size(), max_halves));
  for (const Mutant& first : halves) {
    for (const Mutant& second : halves) {
      const Edit& a = first.edits.front();
      const Edit& b = second.edits.front();
      if (a.end <= b.begin && a.begin < b.begin) out.propose({a, b}, first.cost + second.cost - 2 * classic_base_cost);
    }
  }
}

constexpr std::array pair_table = {
    Operator{"twins", Tier::wide, 2.5, twins},
    Operator{"two-slips", Tier::remote, 2.5, two_slips},
};

}  // namespace

Operators pair_operators() { return pair_table; }

}  // namespace mbfl
