// A forgotten copy, call, clamp, term, default or argument.
#include <array>

#include "mutate/operators.hpp"

namespace mbfl {
namespace {

using Origin = Term::Origin;

/// A value that is stored, passed or returned, rather than a part of a larger sum or test.
bool is_handed_on(const Node& node) {
  const Node* parent = node.parent;
  while (parent->is(Kind::parenthesized)) parent = parent->parent;
  return !parent->is(Kind::binary, Kind::unary, Kind::member) && node.role != Role::increment;
}

bool is_only_measured(const Node& node) {
  return node.role == Role::object &&
         (node.parent->is(Kind::subscript) || (*node.parent)[Role::property].text == "length");
}

void copy(const Node& node, Proposals& out) {
  if (out.is(node, Type::array) && node.is(Kind::identifier, Kind::member, Kind::subscript) &&
      !is_only_measured(node)) {
    out.replace(node, call(member(node, "slice")));
  }
}

void rounding(const Node& node, Proposals& out) {
  if (!out.is(node, Type::number) || node.is_literal()) return;
  const bool divides = any_node(node, [](const Node& part) { return part.has_op({"/", "*"}); });
  const bool subtracts = node.op == "-";
  if (!is_handed_on(node) && !node.is(Kind::binary)) return;
  for (const char* name : {"floor", "ceil", "round", "trunc"}) {
    if (divides) out.replace(node, call(member("Math", name), {node}), 0.3);
  }
  out.replace(node, call("Math.abs", {node}), subtracts ? 0 : 1);
  out.replace(node, call("Math.max", {"0", node}), subtracts ? 0 : 1);
  out.replace(node, prefix("-", node), 1);
}

void builtin_call(const Node& node, Proposals& out) {
  if (node.is_literal() || node.is(Kind::assignment, Kind::update)) return;
  const auto methods = [&](std::initializer_list<const char*> calls, double cost) {
    for (const char* method : calls) out.replace(node, member(node, method), cost);
  };
  if (out.is(node, Type::string)) {
    methods({"trim()", "toLowerCase()"}, 0);
    methods({"toUpperCase()", "trimEnd()", "trimStart()", "slice(1)", "slice(0, -1)", "length"}, 1);
    out.replace(node, call("Number", {node}), 0.3);
  }
  if (out.is(node, Type::array) && !is_only_measured(node)) {
    methods(
        {node.is(Kind::call) ? "reverse()" : "slice().reverse()", node.is(Kind::call) ? "sort()" : "slice().sort()"},
        0);
    methods({"slice(1)", "slice(0, -1)", "length", "flat()"}, 1);
  }
  if (!out.is(node, Type::number) || (!is_handed_on(node) && !node.parent->is_comparison() && !node.is(Kind::binary)))
    return;
  for (const char* name : {"Math.floor", "Math.round", "Math.ceil", "Math.abs", "String"})
    out.replace(node, call(name, {node}), 1);
  for (const auto& [name, bound] : {std::pair{"Math.max", "1"}, {"Math.min", "0"}, {"Math.min", "1"}}) {
    out.replace(node, call(name, {bound, node}), 1);
  }
}

/// The arguments that could go with `node` at `position`: each other one is a variable in scope.
void call_around(const Node& node, const Callable& function, std::size_t position, Proposals& out) {
  std::vector<std::pair<std::string, double>> lists{{"", 0}};
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    std::vector<std::pair<std::string, double>> longer;
    auto options = out.terms(node, *function.parameters[i], Origin::field);
    options.resize(std::min<std::size_t>(options.size(), function.parameters.size() > 2 ? 2 : 5));
    for (const auto& [list, cost] : lists) {
      const std::string start = list + (i > 0 ? ", " : "");
      if (i == position) longer.emplace_back(start + Code(node).at(assignment_level), cost);
      for (const Term* term : i == position ? decltype(options){} : options)
        longer.emplace_back(start + term->code.text, cost + 0.7 + term->cost);
    }
    lists = std::move(longer);
  }
  for (const auto& [list, cost] : lists)
    out.replace(node, std::string(function.binding->name) + "(" + list + ")", cost);
}

void wrap_in_function(const Node& node, Proposals& out, std::size_t fewest, std::size_t most) {
  if (!out.is(node, Type::number | Type::string | Type::array | Type::object) || node.is_literal()) return;
  if (node.is(Kind::assignment, Kind::update) || (node.role == Role::object && node.is(Kind::identifier) && most > 1))
    return;
  const Shape& shape = out.shape_of(node);
  for (const Callable& function : out.vocabulary().functions()) {
    const std::size_t count = function.parameters.size();
    const bool in_reach = function.binding->scope->contains(node) && std::abs(function.node->line - node.line) < 600;
    if (count < fewest || count > most || !in_reach || !compatible(function.result, shape)) continue;
    // Of a function that never ran nothing is known, so only the simplest use is tried.
    if (count > 1 && !function.result.types.has(shape.types)) continue;
    for (std::size_t i = 0; i < count; ++i) {
      if (compatible(*function.parameters[i], shape)) call_around(node, function, i, out);
    }
  }
}

void own_call(const Node& node, Proposals& out) { wrap_in_function(node, out, 1, 1); }
void longer_call(const Node& node, Proposals& out) { wrap_in_function(node, out, 2, 3); }

bool is_whole_sum(const Node& node, const Proposals& out, Types types) {
  const bool in_sum = node.parent->is(Kind::binary) && node.parent->has_op({"+", "-"});
  const bool is_left_side = node.parent->is_comparison() && node.role == Role::left;
  return out.is(node, types) && !in_sum && !is_left_side && !node.is(Kind::assignment, Kind::update);
}

void term(const Node& node, Proposals& out) {
  if (is_whole_sum(node, out, Type::number)) {
    for (const Term* other : out.numbers(node, Origin::nearby)) {
      for (const char* op : {"+", "-"})
        out.replace(node, binary(node, op, other->code), other->cost + (node.is_literal() ? 1 : 0));
    }
  } else if (out.is(node, Type::string) && is_handed_on(node) && !node.is_literal()) {
    for (const Term* other : out.terms(node, out.shape_of(node), Origin::field)) {
      out.replace(node, binary(node, "+", other->code), other->cost + 0.5);
      out.replace(node, binary(other->code, "+", node), other->cost + 0.5);
    }
  }
}

void clamp(const Node& node, Proposals& out) {
  if (!out.is(node, Type::number) || !is_handed_on(node) || node.is_literal() ||
      node.is(Kind::assignment, Kind::update))
    return;
  for (const Term* bound : out.numbers(node, Origin::nearby)) {
    for (const char* name : {"Math.min", "Math.max"}) out.replace(node, call(name, {node, bound->code}), bound->cost);
  }
}

void factor(const Node& node, Proposals& out) {
  if (!out.is(node, Type::number) || node.is(Kind::assignment, Kind::update) || node.is_literal()) return;
  std::vector<std::pair<Code, double>> factors{{"2", 0}, {"10", 0.5}, {"100", 0.5}};
  for (const Node* literal : out.vocabulary().literals()) {
    if (literal->is(Kind::number) && node.enclosing_function().contains(*literal) && factors.size() < 12)
      factors.emplace_back(*literal, 0.3);
  }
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
  if (!is_whole_sum(node, out, Type::number) || node.is_literal()) return;
  for (const Term* other : out.numbers(node, Origin::borrowed)) {
    if (other->origin != Origin::borrowed || other->cost > 2.2) continue;
    for (const char* op : {"+", "-"}) out.replace(node, binary(node, op, other->code), other->cost);
  }
}

void fallback(const Node& node, Proposals& out) {
  if (!out.is(node, Type::undefined | Type::null) || node.is_literal() || node.is_condition()) return;
  for (const char* value : {"0", "1", "''", "[]", "null", "{}", "false"}) out.replace(node, binary(node, "||", value));
  for (const Term* other : out.terms(node, out.shape_of(node), Origin::field)) {
    out.replace(node, binary(node, "||", other->code), 1 + other->cost);
  }
}

void argument(const Node& node, Proposals& out) {
  if (!node.is(Kind::call, Kind::array) || !node.is_operand()) return;
  const Node& list = node.is(Kind::call) ? node[Role::arguments] : node;
  const Callable* function = node.is(Kind::call) ? out.vocabulary().callee_of(node) : nullptr;
  const std::size_t count = list.children.size();
  if (!list.is(Kind::arguments, Kind::array) || (function != nullptr && function->parameters.size() <= count)) return;
  const bool is_method = node.is(Kind::call) && node[Role::callee].is(Kind::member);
  if (is_method && count > 2) return;
  const std::uint32_t end = count > 0 ? list.children.back()->end : list.end - 1;
  const auto append = [&](const Code& code, double cost) {
    const std::string text = edited_text(node, Edits{{end, end, (count > 0 ? ", " : "") + code.text}});
    out.replace(node, text, cost + (function != nullptr ? 0 : 1.2));
  };
  const Shape unknown;
  const Shape& shape = function != nullptr       ? *function->parameters[count]
                       : count > 0 && !is_method ? out.shape_of(*list.children.back())
                                                 : unknown;
  for (const Term* other : is_method ? out.numbers(node, Origin::field) : out.terms(node, shape, Origin::nearby))
    append(other->code, other->cost);
  for (const char* value : {"0", "1", "-1", "2", "10", "true", "false", "''", "'0'", "' '"}) append(value, 0.5);
  if (!node.is(Kind::array) || count == 0 || !list.children.back()->is_literal()) return;
  int offered = 0;
  for (const Node* literal : out.vocabulary().literals()) {
    if (literal->kind == list.children.back()->kind && literal->text.size() < 14 && ++offered < 120)
      append(*literal, 0);
  }
}

constexpr std::array operators = {
    Operator{"add-copy", Tier::likely, 2.0, copy},
    Operator{"add-rounding", Tier::likely, 2.8, rounding},
    Operator{"add-own-call", Tier::wide, 2.8, own_call},
    Operator{"add-builtin", Tier::wide, 2.8, builtin_call},
    Operator{"add-term", Tier::wide, 2.6, term},
    Operator{"add-clamp", Tier::wide, 3.0, clamp},
    Operator{"add-default", Tier::wide, 3.0, fallback},
    Operator{"add-argument", Tier::wide, 2.0, argument},
    Operator{"add-factor", Tier::remote, 3.5, factor},
    Operator{"add-longer-call", Tier::remote, 3.5, longer_call},
    Operator{"add-borrowed-term", Tier::remote, 3.8, borrowed_summand},
};

}  // namespace

Operators omission_operators() { return operators; }

}  // namespace mbfl
