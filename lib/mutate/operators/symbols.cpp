// One operator symbol written for another.
#include <array>

#include "mutate/operators.hpp"

namespace mbfl {
namespace {

void change_operator(const Node& node, std::string_view op, Proposals& out, double cost) {
  const Code regrouped = binary(node[Role::left], op, node[Role::right]);
  const std::string respelled = std::string(node.text).replace(node.op.data() - node.text.data(), node.op.size(), op);
  if (precedence_of(op) == precedence_of(node.op) || substitution(node, regrouped).text == respelled) {
    out.respell(node.op, op, cost);
  } else {
    out.replace(node, regrouped, cost);
  }
}

void boundary(const Node& node, Proposals& out) {
  if (!node.is(Kind::binary)) return;
  for_each_sibling(node.op, {"< <=", "> >="}, [&](std::string_view op) { out.respell(node.op, op); });
}

void comparison(const Node& node, Proposals& out) {
  if (!node.is_comparison()) return;
  const auto is_ordered = [&](Role side) {
    const Types types = out.shape_of(node[side]).types;
    return types.empty() || types.has(Type::number) || (types.has(Type::string) && !node[side].is_literal());
  };
  const auto change = [&](std::string_view op) { change_operator(node, op, out, 0); };
  if (is_ordered(Role::left) && is_ordered(Role::right)) {
    for_each_sibling(node.op, {"< <= > >= === !=="}, change);
  } else {
    for_each_sibling(node.op, {"=== !=="}, change);
  }
  for_each_sibling(node.op, {"== != === !=="}, [&](std::string_view op) {
    if (node.op.size() == 2) change(op);
  });
}

void arithmetic(const Node& node, Proposals& out) {
  if (!node.is(Kind::binary) || out.shape_of(node).types == Type::string) return;
  for_each_sibling(node.op, {"+ - * / %", "& | ^", "<< >> >>>"}, [&](std::string_view op) {
    change_operator(node, op, out, precedence_of(op) == precedence_of(node.op) ? 0 : rarer::clearly);
  });
}

void logical(const Node& node, Proposals& out) {
  if (node.is_logical()) change_operator(node, node.op == "&&" ? "||" : "&&", out, 0);
}

void assignment(const Node& node, Proposals& out) {
  if (!node.is(Kind::assignment) || node[Role::left].is(Kind::pattern)) return;
  const Types types = out.shape_of(node[Role::right]).types;
  const auto respell = [&](std::string_view op) {
    out.respell(node.op, op, op == "*=" || op == "/=" ? rarer::much : 0);
  };
  if (types.has(Type::number) || types.empty()) for_each_sibling(node.op, {"= += -= *= /=", "|= &= ^="}, respell);
  if (types.has(Type::string)) for_each_sibling(node.op, {"= +="}, respell);
}

void increment(const Node& node, Proposals& out) {
  if (!node.is(Kind::update)) return;
  out.respell(node.op, node.op == "++" ? "--" : "++");
  const std::string target(node[Role::argument].text);
  const std::string op(node.op);
  if (node.parent->is(Kind::expression_statement) || node.role == Role::increment) {
    out.replace(node, {target + " " + op[0] + "= 2", assignment_level}, rarer::much);
  } else {
    out.replace(node, {node.text.starts_with(op) ? target + op : op + target, unary_level});
  }
}

void unary(const Node& node, Proposals& out) {
  if (node.is(Kind::unary) && node.has_op({"!", "-", "~"})) out.replace(node, node[Role::argument]);
}

constexpr std::array symbol_table = {
    Operator{"boundary", Tier::classic, 1.0, boundary},     Operator{"comparison", Tier::classic, 2.2, comparison},
    Operator{"arithmetic", Tier::classic, 2.0, arithmetic}, Operator{"logical", Tier::classic, 1.5, logical},
    Operator{"assignment", Tier::classic, 2.0, assignment}, Operator{"increment", Tier::classic, 2.2, increment},
    Operator{"drop-unary", Tier::classic, 2.3, unary},
};

}  // namespace

Operators symbol_operators() { return symbol_table; }

}  // namespace mbfl
