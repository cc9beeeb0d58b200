// A forgotten copy, rounding, conversion or other call.
#include <array>

#include "mutate/operators.hpp"

namespace mbfl {
namespace {

using Origin = Term::Origin;

bool is_only_measured(const Node& node) {
  return node.role == Role::object &&
         (!node.parent->is(Kind::member) || (*node.parent)[Role::property].text == "length");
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
    if (divides) out.replace(node, call(member("Math", name), {node}), rarer::slightly);
  }
  out.replace(node, call("Math.abs", {node}), subtracts ? 0 : rarer::clearly);
  out.replace(node, call("Math.max", {"0", node}), subtracts ? 0 : rarer::clearly);
  out.replace(node, prefix("-", node), rarer::clearly);
}

void builtin_call(const Node& node, Proposals& out) {
  if (node.is_literal() || node.is(Kind::assignment, Kind::update)) return;
  const auto methods = [&](std::initializer_list<const char*> calls, double cost) {
    for (const char* method : calls) out.replace(node, member(node, method), cost);
  };
  if (out.is(node, Type::string)) {
    methods({"trim()", "toLowerCase()"}, 0);
    methods({"toUpperCase()", "trimEnd()", "trimStart()", "slice(1)", "slice(0, -1)", "length"}, rarer::clearly);
    out.replace(node, call("Number", {node}), rarer::slightly);
  }
  if (out.is(node, Type::array) && !is_only_measured(node)) {
    methods(
        {node.is(Kind::call) ? "reverse()" : "slice().reverse()", node.is(Kind::call) ? "sort()" : "slice().sort()"},
        0);
    methods({"slice(1)", "slice(0, -1)", "length", "flat()"}, rarer::clearly);
    const Types elements = out.shape_of(node).elements;
    if (elements.has(Type::number | Type::boolean)) methods({"map(String)"}, rarer::somewhat);
    if (elements.has(Type::string)) methods({"map(Number)"}, rarer::somewhat);
    if (elements.has(Type::string | Type::null | Type::undefined)) methods({"filter(Boolean)"}, rarer::somewhat);
  }
  if (!out.is(node, Type::number) || (!is_handed_on(node) && !node.parent->is_comparison() && !node.is(Kind::binary)))
    return;
  for (const char* name : {"Math.floor", "Math.round", "Math.ceil", "Math.abs", "String"})
    out.replace(node, call(name, {node}), rarer::clearly);
  for (const auto& [name, bound] : {std::pair{"Math.max", "1"}, {"Math.min", "0"}, {"Math.min", "1"}}) {
    out.replace(node, call(name, {bound, node}), rarer::clearly);
  }
}

/// An object that was left to convert itself, or one that is shared where a copy was meant.
void object_call(const Node& node, Proposals& out) {
  if (!out.is(node, Type::object) || node.is(Kind::object, Kind::assignment)) return;
  if (node.role == Role::object) {
    const bool is_taken_for_text =
        node.parent->is(Kind::member) && is_among((*node.parent)[Role::property].text, "split replace match trim");
    if (is_taken_for_text) out.replace(node, call(member(node, "toString")));
    return;
  }
  if (node.parent->is(Kind::binary) && !node.parent->is_logical()) out.replace(node, call(member(node, "toString")));
  if (is_handed_on(node)) out.replace(node, call("Object.assign", {"{}", node}), rarer::somewhat);
}

/// The arguments that could go with `node` at `position`: each other one is a variable in scope.
void call_around(const Node& node, const Callable& function, std::size_t position, Proposals& out) {
  // Each further argument is one more guess.
  constexpr double argument_cost = 0.7;
  // It bounds the calls of a function with two parameters.
  constexpr std::size_t max_options = 5;
  // With more parameters, the options multiply.
  constexpr std::size_t max_options_each = 2;
  std::vector<std::pair<std::string, double>> lists{{"", 0}};
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    std::vector<std::pair<std::string, double>> longer;
    auto options = out.terms(node, *function.parameters[i], Origin::field);
    options.resize(
        std::min<std::size_t>(options.size(), function.parameters.size() > 2 ? max_options_each : max_options));
    for (const auto& [list, cost] : lists) {
      const std::string start = list + (i > 0 ? ", " : "");
      if (i == position) longer.emplace_back(start + Code(node).at(assignment_level), cost);
      for (const Term* term : i == position ? decltype(options){} : options)
        longer.emplace_back(start + term->code.text, cost + argument_cost + term->cost);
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
  for (const Callable& function : out.stock().functions) {
    const std::size_t count = function.parameters.size();
    const bool in_reach =
        function.binding->scope->contains(node) && std::abs(function.node->line - node.line) < function_reach;
    if (count < fewest || count > most || !in_reach || !compatible(function.result, shape)) continue;
    const auto calls = [&](const Node& call) {
      return call.is(Kind::call) &&
             any_node(call[Role::callee], [&](const Node& name) { return name.binding == function.binding; });
    };
    // Doing the whole job twice may hide a fault, but nobody forgot to.
    if (calls(node) || (node.parent->is(Kind::arguments) && calls(*node.parent->parent))) continue;
    // Of a function that never ran nothing is known, so only the simplest use is tried.
    if (count > 1 && !function.result.types.has(shape.types)) continue;
    for (std::size_t i = 0; i < count; ++i) {
      if (compatible(*function.parameters[i], shape)) call_around(node, function, i, out);
    }
  }
}

void own_call(const Node& node, Proposals& out) { wrap_in_function(node, out, 1, 1); }
void longer_call(const Node& node, Proposals& out) { wrap_in_function(node, out, 2, 3); }

/// Things compared as they are spelled rather than by what they mean.
void conversion(const Node& node, Proposals& out) {
  if (!node.is_comparison() || node[Role::right].is_literal()) return;
  const Node& left = node[Role::left];
  const Node& right = node[Role::right];
  const auto wrap = [&](const char* name) {
    out.replace(node, binary(call(name, {left}), node.op, call(name, {right})));
  };
  const auto append = [&](const char* method) {
    out.replace(node, binary(member(left, method), node.op, member(right, method)));
  };
  if (out.is(left, Type::number)) wrap("Math.abs");
  if (out.is(left, Type::array)) append("join()");
  if (out.is(left, Type::string)) {
    wrap("Number");
    append("toLowerCase()");
    append("trim()");
  }
  for (const Callable& function : out.stock().functions) {
    const bool fits =
        function.parameters.size() == 1 && function.parameters.front()->types.has(out.shape_of(left).types);
    if (fits && function.binding->scope->contains(node)) wrap(std::string(function.binding->name).c_str());
  }
}

/// Rounding errors left in a result, or left to decide one.
void precision(const Node& node, Proposals& out) {
  if (!out.is(node, Type::number) || !is_handed_on(node) || node.is_literal() ||
      node.is(Kind::assignment, Kind::update))
    return;
  for (const char* scale : {"100", "1e6", "1e9"})
    out.replace(node, binary(call("Math.round", {binary(node, "*", scale)}), "/", scale));
  if (!node.parent->is(Kind::arguments) || !node.parent->parent->text.starts_with("Math.")) return;
  for (const char* op : {"+", "-"}) {
    for (const char* slack : {"1e-9", "1e-6", "0.5"}) out.replace(node, binary(node, op, slack));
  }
}

constexpr std::array missing_call_table = {
    Operator{"add-copy", Tier::likely, 2.0, copy},
    Operator{"add-rounding", Tier::likely, 2.8, rounding},
    Operator{"add-own-call", Tier::wide, 2.8, own_call},
    Operator{"add-builtin", Tier::wide, 2.8, builtin_call},
    Operator{"add-object-call", Tier::wide, 3.3, object_call},
    Operator{"add-conversion", Tier::wide, 3.3, conversion},
    Operator{"add-precision", Tier::wide, 4.0, precision},
    Operator{"add-longer-call", Tier::remote, 3.5, longer_call},
};

}  // namespace

Operators missing_call_operators() { return missing_call_table; }

}  // namespace mbfl
