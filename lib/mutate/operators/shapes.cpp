// The right parts in the wrong order or grouping, and expressions of another shape.
#include <array>

#include "mutate/operators.hpp"

namespace mbfl {
namespace {

using Origin = Term::Origin;

void exchange(const Node& a, const Node& b, Proposals& out, double cost = 0) {
  const Node& whole = a.parent == b.parent ? *a.parent : *a.parent->parent;
  out.propose({Edit::replacing(whole, edited_text(whole, Edits{substitution(a, b), substitution(b, a)}))}, cost);
}

void order(const Node& node, Proposals& out) {
  if (node.is(Kind::binary) && (node.has_op({"-", "/", "%", "&&", "||"}) || out.is(node, Type::string))) {
    exchange(node[Role::left], node[Role::right], out, node.is_logical() ? rarer::clearly : 0);
  } else if (node.is(Kind::ternary)) {
    exchange(node[Role::consequence], node[Role::alternative], out);
  } else if (node.is(Kind::subscript) && node[Role::object].is(Kind::subscript)) {
    exchange(node[Role::object][Role::index], node[Role::index], out);
  } else if (node.is(Kind::call) && node[Role::callee].is(Kind::member) && node[Role::arguments].children.size() == 1) {
    const Node& receiver = node[Role::callee][Role::object];
    const Node& argument = *node[Role::arguments].children.front();
    if (argument.is_expression() && out.shape_of(receiver).types.has(out.shape_of(argument).types)) {
      out.replace(node, call(member(argument, node[Role::callee][Role::property].text), {receiver}));
    }
  }
}

void item_order(const Node& node, Proposals& out) {
  // In a longer list only neighbours swap, or the pairs would be too many.
  constexpr std::size_t short_list = 6;
  if (!node.is(Kind::arguments, Kind::array, Kind::object)) return;
  std::vector<const Node*> items;
  for (const Node* child : node.children) items.push_back(child->is(Kind::pair) ? child->find(Role::value) : child);
  std::erase_if(items, [](const Node* item) { return !item->is_operand(); });
  const std::size_t reach = items.size() > short_list ? 1 : items.size();
  for (std::size_t i = 0; i < items.size(); ++i) {
    for (std::size_t j = i + 1; j < items.size() && j <= i + reach; ++j) {
      if (compatible(out.shape_of(*items[i]), out.shape_of(*items[j])))
        exchange(*items[i], *items[j], out, node.is(Kind::arguments) ? 0 : rarer::by_half);
    }
  }
}

/// Parentheses that are missing or in the wrong place.
void grouping(const Node& node, Proposals& out) {
  if (node.is(Kind::unary) && node[Role::argument].bare().is(Kind::binary)) {
    const Node& inner = node[Role::argument].bare();
    out.replace(node, binary(prefix(node.op, inner[Role::left]), inner.op, inner[Role::right]));
  }
  if (node.is(Kind::ternary) && node[Role::condition].is(Kind::binary)) {
    const Node& test = node[Role::condition];
    out.replace(node, binary(test[Role::left], test.op,
                             conditional(test[Role::right], node[Role::consequence], node[Role::alternative])));
  }
  if (!node.is(Kind::binary)) return;
  const Node& left = node[Role::left].bare();
  const Node& right = node[Role::right].bare();
  const auto regroups = [&](const Node& inner) {
    return inner.is(Kind::binary) && inner.is_logical() == node.is_logical() && !inner.is_comparison() &&
           !node.is_comparison() && !(inner.op == node.op && node.is_logical());
  };
  if (regroups(left)) {
    out.replace(node, binary(left[Role::left], left.op, binary(left[Role::right], node.op, right)));
    out.replace(node, binary(binary(left[Role::left], node.op, right), left.op, left[Role::right]), rarer::somewhat);
  }
  if (regroups(right))
    out.replace(node, binary(binary(left, node.op, right[Role::left]), right.op, right[Role::right]));
  if (left.is(Kind::unary))
    out.replace(node, prefix(left.op, binary(left[Role::argument], node.op, right)), rarer::somewhat);
}

/// A call, such as rounding, applied too early or too late.
void call_extent(const Node& node, Proposals& out) {
  const auto sole_argument = [](const Node& call) {
    return call.is(Kind::call) && call[Role::arguments].children.size() == 1
               ? &call[Role::arguments].children.front()->bare()
               : nullptr;
  };
  if (const Node* inner = sole_argument(node); inner != nullptr && inner->is(Kind::binary) && node.is_operand()) {
    const Node& callee = node[Role::callee];
    out.replace(node, binary(call(callee, {(*inner)[Role::left]}), inner->op, (*inner)[Role::right]));
    out.replace(node, binary((*inner)[Role::left], inner->op, call(callee, {(*inner)[Role::right]})));
  }
  if (!node.is(Kind::binary) || node.is_logical() || node.is_comparison()) return;
  const Node& left = node[Role::left];
  const Node& right = node[Role::right];
  if (const Node* inner = sole_argument(left))
    out.replace(node, call(left[Role::callee], {binary(*inner, node.op, right)}));
  if (const Node* inner = sole_argument(right))
    out.replace(node, call(right[Role::callee], {binary(left, node.op, *inner)}));
}

/// Counting from the wrong end.
void other_end(const Node& node, Proposals& out) {
  if (!node.is(Kind::subscript) || !out.shape_of(node[Role::object]).types.has(Type::array | Type::string)) return;
  const Node& index = node[Role::index];
  const Code length = member(node[Role::object], "length");
  const Code last = binary(length, "-", "1");
  if (index.text != "0") out.replace(index, "0");
  out.replace(index, last);
  if (index.is_literal()) return;
  out.replace(index, binary(last, "-", index), rarer::clearly);
  out.replace(index, binary(index, "%", length), rarer::clearly);
}

/// Exact comparison of numbers that carry rounding errors.
void tolerance(const Node& node, Proposals& out) {
  if (!node.is_comparison() || !out.shape_of(node[Role::left]).types.has(Type::number)) return;
  const Node& left = node[Role::left];
  const Node& right = node[Role::right];
  if (node.has_op({"===", "!=="})) {
    out.replace(node, binary(call("Math.abs", {binary(left, "-", right)}), node.op == "===" ? "<" : ">=", "1e-9"));
  } else {
    for (const char* op : {"+", "-"}) out.replace(right, binary(right, op, "1e-9"));
  }
}

bool is_stored_value(const Node& node) {
  return node.is_operand() && node.parent->is(Kind::assignment, Kind::declarator, Kind::return_statement, Kind::pair);
}

/// The whole value worked out afresh from two terms.
void new_formula(const Node& node, Proposals& out) {
  // The formulas grow with the square of this.
  constexpr std::size_t max_terms = 22;
  if (!is_stored_value(node) || !out.is(node, Type::number)) return;
  auto terms = out.numbers(node, Origin::nearby);
  terms.resize(std::min(terms.size(), max_terms));
  const Node& parent = *node.parent;
  const auto offer = [&](const Code& value, double cost) {
    out.replace(node, value, cost);
    if (parent.is(Kind::assignment) && parent.op != "=") {
      out.replace(parent, {std::string(parent[Role::left].text) + " = " + value.text, assignment_level},
                  cost + rarer::somewhat);
    }
  };
  for (const Term* a : terms) {
    offer(a->code, a->cost);
    for (const Term* b : terms) {
      if (a != b) offer(binary(a->code, "-", b->code), rarer::clearly + (a->cost + b->cost) / 2);
      if (a < b) offer(binary(a->code, "+", b->code), rarer::clearly + (a->cost + b->cost) / 2);
    }
  }
}

/// A special case that the value should have had.
void special_case(const Node& node, Proposals& out) {
  // Each test is tried with every value.
  constexpr std::size_t max_tests = 40;
  // Each value is tried with every test.
  constexpr std::size_t max_values = 6;
  if (!is_stored_value(node) || node.is(Kind::object, Kind::array) || node.is_function() || out.is(node, Type::boolean))
    return;
  std::vector<std::pair<Code, double>> values{{"null", rarer::somewhat}};
  if (out.is(node, Type::number)) values = {{"0", 0}, {"1", rarer::somewhat}, {"Infinity", rarer::by_half}};
  if (out.is(node, Type::string)) values = {{"''", 0}};
  for (const Term* other : out.terms(node, out.shape_of(node), Origin::field)) {
    if (values.size() < max_values) values.emplace_back(other->code, rarer::somewhat + other->cost);
  }
  auto tests = out.tests(node);
  tests.resize(std::min(tests.size(), max_tests));
  for (const Term* test : tests) {
    for (const auto& [value, cost] : values) out.replace(node, conditional(test->code, value, node), cost + test->cost);
  }
}

constexpr std::array shape_table = {
    Operator{"swap-operands", Tier::likely, 2.5, order},     Operator{"swap-items", Tier::likely, 2.2, item_order},
    Operator{"regroup", Tier::likely, 2.6, grouping},        Operator{"move-call", Tier::likely, 3.0, call_extent},
    Operator{"other-end", Tier::likely, 3.0, other_end},     Operator{"tolerance", Tier::wide, 4.0, tolerance},
    Operator{"new-formula", Tier::remote, 4.5, new_formula}, Operator{"special-case", Tier::remote, 4.5, special_case},
};

}  // namespace

Operators shape_operators() { return shape_table; }

}  // namespace mbfl
