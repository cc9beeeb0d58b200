#include "syntax/node.hpp"

namespace mbfl {

const Node* Node::find(Role wanted) const {
  const auto found = std::ranges::find(children, wanted, &Node::role);
  return found == children.end() ? nullptr : *found;
}

const Node& Node::bare() const { return is(Kind::parenthesized) ? children.front()->bare() : *this; }

const Node& Node::enclosing_function() const {
  const Node* around = parent != nullptr ? parent : this;
  while (around->parent != nullptr && !around->is_function()) around = around->parent;
  return *around;
}

const Node* Node::enclosing_statement() const {
  const Node* around = this;
  while (around != nullptr && around->statement_index < 0) around = around->parent;
  return around;
}

bool Node::is_target() const {
  if (parent == nullptr) return false;
  if (parent->is(Kind::parenthesized)) return parent->is_target();
  return parent->is(Kind::update) || (role == Role::left && parent->is(Kind::assignment, Kind::for_each_loop));
}

bool Node::is_operand() const {
  if (!is_expression() || is_target() || role == Role::callee || role == Role::name || role == Role::key) return false;
  if (parent->is(Kind::parenthesized)) return parent->is_operand();
  if (role == Role::parameters || parent->is(Kind::parameters, Kind::pattern, Kind::catch_clause)) return false;
  if (parent->op == "delete") return false;
  // `typeof` alone may read a name that does not exist.
  return parent->op != "typeof" || !is(Kind::identifier) || binding != nullptr;
}

bool Node::is_condition() const {
  if (role == Role::condition || parent->op == "!") return true;
  return (parent->is(Kind::parenthesized) || parent->is_logical()) && parent->is_condition();
}

}  // namespace mbfl
