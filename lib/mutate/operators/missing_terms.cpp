// A forgotten term, bound, default, part or argument.
#include <array>

#include "mutate/operators.hpp"
#include "syntax/literal.hpp"

namespace mbfl {
namespace {

using Origin = Term::Origin;

bool is_whole_sum(const Node& node, const Proposals& out, Types types) {
  const bool in_sum = node.parent->is(Kind::binary) && node.parent->has_op({"+", "-"});
  const bool is_left_side = node.parent->is_comparison() && node.role == Role::left;
  return out.is(node, types) && !in_sum && !is_left_side && !node.is(Kind::assignment, Kind::update);
}

void term(const Node& node, Proposals& out) {
  if (is_whole_sum(node, out, Type::number)) {
    for (const Term* other : out.numbers(node, Origin::nearby)) {
      for (const char* op : {"+", "-"})
        out.replace(node, binary(node, op, other->code), other->cost + (node.is_literal() ? rarer::clearly : 0));
    }
  } else if (out.is(node, Type::string) && is_handed_on(node) && !node.is_literal()) {
    for (const Term* other : out.terms(node, out.shape_of(node), Origin::field)) {
      out.replace(node, binary(node, "+", other->code), other->cost + rarer::somewhat);
      out.replace(node, binary(other->code, "+", node), other->cost + rarer::somewhat);
    }
  }
}

/// A few round numbers, and those that the function spells out.
std::vector<Code> nearby_numbers(const Node& node, const Proposals& out) {
  // Each number is tried with several operators.
  constexpr std::size_t max_numbers = 10;
  std::vector<Code> numbers{"2", "10", "100"};
  for (const Node* literal : out.stock().literals) {
    const bool is_near = literal->is(Kind::number) && node.enclosing_function().contains(*literal);
    if (is_near && numbers.size() < max_numbers && std::ranges::count(numbers, literal->text, &Code::text) == 0)
      numbers.emplace_back(*literal);
  }
  return numbers;
}

void clamp(const Node& node, Proposals& out) {
  if (!out.is(node, Type::number) || !is_handed_on(node) || node.is_literal() ||
      node.is(Kind::assignment, Kind::update))
    return;
  for (const Term* bound : out.numbers(node, Origin::nearby)) {
    for (const char* name : {"Math.min", "Math.max"}) out.replace(node, call(name, {node, bound->code}), bound->cost);
  }
  for (const Code& bound : nearby_numbers(node, out)) {
    for (const char* name : {"Math.min", "Math.max"}) out.replace(node, call(name, {node, bound}), rarer::clearly);
  }
}

void factor(const Node& node, Proposals& out) {
  if (!out.is(node, Type::number) || node.is(Kind::assignment, Kind::update) || node.is_literal()) return;
  std::vector<std::pair<Code, double>> factors;
  for (const Code& constant : nearby_numbers(node, out)) factors.emplace_back(constant, rarer::slightly);
  for (const Term* other : out.numbers(node, Origin::field)) factors.emplace_back(other->code, other->cost);
  for (const auto& [other, cost] : factors) {
    for (const char* op : {"*", "/", "%"}) out.replace(node, binary(node, op, other), cost);
    if (other.text.front() <= '9') {
      for (const char* op : {"+", "-"}) out.replace(node, binary(node, op, other), cost);
    }
    if (node.op == "%") out.replace(node, binary(binary(node, "+", other), "%", node[Role::right]), cost);
  }
}

void borrowed_summand(const Node& node, Proposals& out) {
  // A costlier term is too far-fetched to add to every sum.
  constexpr double max_term_cost = 2.2;
  if (!is_whole_sum(node, out, Type::number) || node.is_literal()) return;
  for (const Term* other : out.numbers(node, Origin::borrowed)) {
    if (other->origin != Origin::borrowed || other->cost > max_term_cost) continue;
    for (const char* op : {"+", "-"}) out.replace(node, binary(node, op, other->code), other->cost);
  }
}

/// A count of one where the amount should have been added.
void amount(const Node& node, Proposals& out) {
  if (!node.is(Kind::update) || (!node.parent->is(Kind::expression_statement) && node.role != Role::increment)) return;
  const std::string start = std::string(node[Role::argument].text) + " " + node.op.front() + "= ";
  for (const Term* other : out.numbers(node, Origin::borrowed))
    out.replace(node, {start + other->code.text, assignment_level}, other->cost);
}

/// The whole where one of its parts was meant.
void access(const Node& node, Proposals& out) {
  if (!node.is(Kind::identifier, Kind::member, Kind::subscript, Kind::call)) return;
  if (out.is(node, Type::object) && node.role != Role::object) {
    for (const auto& [name, types] : out.shape_of(node).fields) {
      if (is_plain_name(name)) out.replace(node, member(node, name));
    }
  }
  if (!out.is(node, Type::array | Type::string) || node.role == Role::object) return;
  out.replace(node, subscript(node, "0"));
  for (const Term* index : out.numbers(node, Origin::variable))
    out.replace(node, subscript(node, index->code), rarer::somewhat);
}

/// A separator or other fixed piece of text.
void piece(const Node& node, Proposals& out) {
  // With its quotes. A separator is shorter than this.
  constexpr std::size_t separator_limit = 8;
  // Each piece is tried on both sides of every string.
  constexpr std::size_t max_pieces = 12;
  if (!out.is(node, Type::string) || node.is(Kind::assignment) || node.parent->is_comparison() ||
      node.role == Role::object)
    return;
  std::vector<Code> pieces{"' '", "'\\n'", "'/'", "'0'"};
  for (const Node* literal : out.stock().literals) {
    const bool is_near = literal->is(Kind::string) && literal->text.size() < separator_limit &&
                         node.enclosing_function().contains(*literal);
    if (is_near && pieces.size() < max_pieces) pieces.emplace_back(*literal);
  }
  for (const Term* other : out.terms(node, {Type::string | Type::number, {}, {}}, Origin::variable))
    pieces.push_back(other->code);
  for (const Code& other : pieces) {
    out.replace(node, binary(node, "+", other));
    out.replace(node, binary(other, "+", node), rarer::slightly);
  }
}

void fallback(const Node& node, Proposals& out) {
  if (!out.is(node, Type::undefined | Type::null) || node.is_literal() || node.is_condition()) return;
  for (const char* value : {"0", "1", "''", "[]", "null", "{}", "false"}) out.replace(node, binary(node, "||", value));
  for (const Term* other : out.terms(node, out.shape_of(node), Origin::field)) {
    out.replace(node, binary(node, "||", other->code), rarer::clearly + other->cost);
  }
}

void argument(const Node& node, Proposals& out) {
  // Without a declared parameter, nothing shows that an item is missing.
  constexpr double no_parameter_cost = 1.2;
  // The items of a list of literals tend to be shorter than this.
  constexpr std::size_t item_limit = 14;
  // It bounds the mutants in a file with many literals.
  constexpr int literal_limit = 120;
  if (!node.is(Kind::call, Kind::array) || !node.is_operand()) return;
  const Node& list = node.is(Kind::call) ? node[Role::arguments] : node;
  const Callable* function = node.is(Kind::call) ? out.ingredients().callee_of(node) : nullptr;
  const std::size_t count = list.children.size();
  if (!list.is(Kind::arguments, Kind::array) || (function != nullptr && function->parameters.size() <= count)) return;
  const bool is_method = node.is(Kind::call) && node[Role::callee].is(Kind::member);
  if (is_method && count > 2) return;
  const std::uint32_t end = count > 0 ? list.children.back()->end : list.end - 1;
  const auto append = [&](const Code& code, double cost) {
    const std::string text = edited_text(node, Edits{{end, end, (count > 0 ? ", " : "") + code.text}});
    out.replace(node, text, cost + (function != nullptr ? 0 : no_parameter_cost));
  };
  const Shape unknown;
  const Shape& shape = function != nullptr       ? *function->parameters[count]
                       : count > 0 && !is_method ? out.shape_of(*list.children.back())
                                                 : unknown;
  for (const Term* other : is_method ? out.numbers(node, Origin::field) : out.terms(node, shape, Origin::nearby))
    append(other->code, other->cost);
  for (const char* value : {"0", "1", "-1", "2", "10", "true", "false", "''", "'0'", "' '"})
    append(value, rarer::somewhat);
  if (!node.is(Kind::array) || count == 0 || !list.children.back()->is_literal()) return;
  int offered = 0;
  for (const Node* literal : out.stock().literals) {
    if (literal->kind == list.children.back()->kind && literal->text.size() < item_limit && ++offered < literal_limit)
      append(*literal, 0);
  }
}

constexpr std::array missing_term_table = {
    Operator{"add-term", Tier::wide, 2.6, term},
    Operator{"add-clamp", Tier::wide, 3.0, clamp},
    Operator{"add-default", Tier::wide, 3.0, fallback},
    Operator{"add-argument", Tier::wide, 2.0, argument},
    Operator{"add-amount", Tier::wide, 2.5, amount},
    Operator{"add-access", Tier::wide, 3.3, access},
    Operator{"add-text", Tier::wide, 3.8, piece},
    Operator{"add-factor", Tier::remote, 3.5, factor},
    Operator{"add-borrowed-term", Tier::remote, 3.8, borrowed_summand},
};

}  // namespace

Operators missing_term_operators() { return missing_term_table; }

}  // namespace mbfl
