// An operand, call, argument or element too many.
#include <array>

#include "mutate/operators.hpp"

namespace mbfl {
namespace {

void operand(const Node& node, Proposals& out) {
  if (!node.is_operand()) return;
  if (node.is(Kind::binary) && !node.is_comparison()) {
    out.replace(node, node[Role::left]);
    out.replace(node, node[Role::right], node.is_logical() ? 0 : rarer::somewhat);
  } else if (node.is(Kind::ternary)) {
    out.replace(node, node[Role::consequence], rarer::by_half);
    out.replace(node, node[Role::alternative], rarer::by_half);
  } else if (node.is(Kind::update) && !node.parent->is(Kind::expression_statement) && node.role != Role::increment) {
    out.replace(node, node[Role::argument], rarer::somewhat);
  }
}

void surplus_call(const Node& node, Proposals& out) {
  if (!node.is(Kind::call) || !node.is_operand() || node[Role::callee].is(Kind::keyword_expression) ||
      node.parent->is(Kind::expression_statement))
    return;
  const Node& callee = node[Role::callee];
  const auto offer = [&](const Node& part) {
    if (part.is_expression())
      out.replace(node, part, compatible(out.shape_of(part), out.shape_of(node)) ? 0 : rarer::clearly);
  };
  if (callee.is(Kind::member) && callee[Role::object].text != "Math" && callee[Role::object].text != "super")
    offer(callee[Role::object]);
  for (const Node* argument : node[Role::arguments].children) offer(*argument);
}

void surplus_access(const Node& node, Proposals& out) {
  if (!node.is(Kind::member, Kind::subscript) || !node.is_operand()) return;
  if (node[Role::object].text != "super" && compatible(out.shape_of(node), out.shape_of(node[Role::object])))
    out.replace(node, node[Role::object]);
}

void item(const Node& node, Proposals& out) {
  // A longer list is a table, and each mutant would copy all of it.
  constexpr std::size_t max_items = 24;
  if (!node.is(Kind::arguments, Kind::array, Kind::object) || node.children.size() > max_items) return;
  const auto& items = node.children;
  // Without an argument, those after it would take the wrong places.
  for (std::size_t i = node.is(Kind::arguments) && !items.empty() ? items.size() - 1 : 0; i < items.size(); ++i) {
    const bool is_last = i + 1 == items.size();
    const Edit cut{is_last && i > 0 ? items[i - 1]->end : items[i]->begin,
                   !is_last ? items[i + 1]->begin
                   : i > 0  ? items[i]->end
                            : node.end - 1,
                   ""};
    out.propose({Edit::replacing(node, edited_text(node, Edits{cut}))});
  }
}

constexpr std::array surplus_table = {
    Operator{"drop-operand", Tier::likely, 2.5, operand},
    Operator{"drop-call", Tier::likely, 2.7, surplus_call},
    Operator{"drop-access", Tier::likely, 3.0, surplus_access},
    Operator{"drop-item", Tier::likely, 3.4, item},
};

}  // namespace

Operators surplus_operators() { return surplus_table; }

}  // namespace mbfl
