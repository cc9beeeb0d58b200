// A wrong constant, and being off by one.
#include <array>
#include <cmath>
#include <set>

#include "mutate/operators.hpp"
#include "syntax/literal.hpp"

namespace mbfl {
namespace {

void constant(const Node& node, Proposals& out) {
  if (!node.is_literal() || !node.is_operand()) return;
  if (node.is(Kind::boolean)) out.replace(node, node.text == "true" ? "false" : "true");
  if (node.is(Kind::string)) out.replace(node, node.text.size() > 2 ? "''" : "' '", rarer::much);
  if (node.is(Kind::null, Kind::undefined))
    out.replace(node, node.is(Kind::null) ? "undefined" : "null", rarer::somewhat);
  if (!node.is(Kind::number)) return;
  const double value = number_value(node);
  out.replace(node, number_code(value + 1));
  out.replace(node, number_code(value - 1));
  out.replace(node, number_code(0), rarer::clearly);
}

bool is_bound_or_index(const Node& node) {
  const Node& parent = *node.parent;
  return node.role == Role::index || parent.is(Kind::arguments) || (parent.is_comparison() && node.role == Role::right);
}

void shift(const Node& node, Proposals& out) {
  for (const char* op : {"+", "-"}) out.replace(node, binary(node, op, "1"));
}

void shifted_bound(const Node& node, Proposals& out) {
  if (out.is(node, Type::number) && !node.is_literal() && is_bound_or_index(node)) shift(node, out);
}

void off_by_one(const Node& node, Proposals& out) {
  if (!out.is(node, Type::number) || node.is_literal() || is_bound_or_index(node)) return;
  // In a sum or a comparison, shifting either side comes to the same.
  if (!node.parent->is_comparison() && !(node.parent->is(Kind::binary) && node.parent->has_op({"+", "-"})))
    shift(node, out);
}

/// The program's other literals of the same kind, those that stand nearest first.
void borrow_literals(const Node& node, Proposals& out, std::size_t first, std::size_t last) {
  // Constants are more often confused within one function.
  constexpr double other_function_cost = 1;
  // Distance is weak evidence, so it mostly breaks ties.
  constexpr double lines_per_cost = 400.0;
  std::vector<const Node*> others;
  for (const Node* literal : out.stock().literals) {
    if (literal->kind == node.kind) others.push_back(literal);
  }
  const Node& function = node.enclosing_function();
  const auto similarity = [&](const Node* other) {
    const bool same_use = other->parent->is_comparison() == node.parent->is_comparison();
    const double length_gap =
        std::abs(std::log(static_cast<double>(other->text.size()) / static_cast<double>(node.text.size())));
    return (function.contains(*other) ? 0 : other_function_cost) + (same_use ? 0 : rarer::slightly) + length_gap +
           std::abs(other->line - node.line) / lines_per_cost;
  };
  std::ranges::stable_sort(others, {}, similarity);
  std::set<std::string_view> seen{node.text};
  for (const Node* other : others) {
    if (seen.size() > last) break;
    if (seen.insert(other->text).second && seen.size() > first + 1) out.replace(node, *other, similarity(other));
  }
}

/// Only the literals most alike are worth the likely tier. The rest wait for the wide one.
constexpr std::size_t near_literals = 8;

void other_constant(const Node& node, Proposals& out) {
  if (!node.is_literal() || !node.is_operand()) return;
  if (node.is(Kind::number, Kind::string)) borrow_literals(node, out, 0, near_literals);
  if (!node.is(Kind::number)) return;
  const double value = number_value(node);
  for (const double other : {-value, value * 10, value / 10, value * 2, value / 2, value + 2, value - 2, 1.0}) {
    out.replace(node, number_code(other), rarer::by_half);
  }
  if (value == 0 || value == 1) {
    out.replace(node, "Infinity", rarer::somewhat);
    out.replace(node, prefix("-", "Infinity"), rarer::somewhat);
  }
}

/// A value that the constant was compared with at run time, and perhaps should have equalled.
void seen_constant(const Node& node, Proposals& out) {
  if (!node.is(Kind::number, Kind::string)) return;
  const Node& parent = *node.parent;
  const Node* other = parent.is(Kind::switch_case) ? parent.parent->parent->find(Role::value)
                      : parent.is_comparison()     ? parent.children.front()
                                                   : nullptr;
  if (other == nullptr) return;
  for (const Value& sample : out.ingredients().samples_of(*other)) {
    if (sample.type == Type::string) out.replace(node, string_literal(sample.text));
    if (sample.type == Type::number && std::isfinite(sample.number))
      out.replace(node, number_code(sample.number), rarer::clearly);
  }
}

void far_constant(const Node& node, Proposals& out) {
  // Literals less alike than these are hardly ever the one that was meant.
  constexpr std::size_t max_literals = 40;
  // Each character of a string gives a mutant.
  constexpr std::size_t longest_word = 12;
  if (node.is(Kind::number, Kind::string) && node.is_operand()) borrow_literals(node, out, near_literals, max_literals);
  if (!node.is(Kind::string) || !node.is_operand()) return;
  const std::string value = string_value(node);
  for (const std::string& other : {value + " ", " " + value, value + "\n"})
    out.replace(node, string_literal(other), rarer::clearly);
  if (value.size() < 2 || value.size() > longest_word ||
      !std::ranges::all_of(value, [](char byte) { return byte > 0; }))
    return;
  for (std::size_t i = 0; i < value.size(); ++i)
    out.replace(node, string_literal(std::string(value).erase(i, 1)), rarer::clearly);
}

/// A whole value that should have been a plain constant.
void forced_value(const Node& node, Proposals& out) {
  if (!node.is_operand() || node.is_condition() || node.only_wraps() || node.is_function()) return;
  if (!node.parent->is(Kind::assignment, Kind::declarator, Kind::return_statement, Kind::arguments, Kind::pair,
                       Kind::ternary, Kind::jsx_expression))
    return;
  const Types types = out.shape_of(node).types;
  const bool is_nothing = node.is(Kind::null, Kind::undefined);
  const auto offer = [&](Types wanted, std::initializer_list<Code> values) {
    if (!types.has(wanted) && !is_nothing) return;
    for (const Code& value : values) out.replace(node, value);
  };
  offer(Type::number, {number_code(0), number_code(1), number_code(-1)});
  offer(Type::boolean, {"true", "false"});
  offer(Type::string, {"''"});
  offer(Type::array, {"[]"});
  out.replace(node, "null", rarer::somewhat);
}

constexpr std::array constant_table = {
    Operator{"constant", Tier::classic, 2.0, constant},
    Operator{"shift-bound", Tier::classic, 2.8, shifted_bound},
    Operator{"off-by-one", Tier::likely, 3.0, off_by_one},
    Operator{"other-constant", Tier::likely, 3.0, other_constant},
    Operator{"force-value", Tier::likely, 4.2, forced_value},
    Operator{"seen-constant", Tier::wide, 3.5, seen_constant},
    Operator{"far-constant", Tier::wide, 4.0, far_constant},
};

}  // namespace

Operators constant_operators() { return constant_table; }

}  // namespace mbfl
