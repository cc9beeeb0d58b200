#include "engine/duktape/hazards.hpp"

namespace mbfl::duktape {
namespace {

bool calls_before(const Node& node, std::uint32_t offset) {
  if (node.begin >= offset || node.is_function()) return false;
  return node.is(Kind::call, Kind::construction) ||
         std::ranges::any_of(node.children, [&](const Node* child) { return calls_before(*child, offset); });
}

/// The variable that holds the value of `operand`, if one does.
const Node* variable_holding(const Node& operand) {
  const Node& bare = operand.bare();
  if (bare.is(Kind::sequence)) return variable_holding(*bare.children.back());
  if (bare.op == "=" && !bare[Role::left].bare().is(Kind::identifier)) return variable_holding(bare[Role::right]);
  if (bare.is(Kind::assignment, Kind::update)) return variable_holding(*bare.children.front());
  return bare.is(Kind::identifier) ? &bare : nullptr;
}

}  // namespace

bool may_be_captured_early(const Binding& binding) {
  if (!binding.is_lexical() || !binding.captured || binding.scope->is(Kind::switch_body)) return false;
  const Node& block = binding.scope->is_function() ? (*binding.scope)[Role::body] : *binding.scope;
  return calls_before(block, binding.ready);
}

DeadZone dead_zone_at(const Node& name) {
  const Binding* binding = name.binding;
  if (binding == nullptr || !binding->is_lexical() || &name == binding->declaration) return DeadZone::never;
  if (&name.enclosing_function() == binding->function) {
    return name.begin < binding->ready ? DeadZone::always : DeadZone::never;
  }
  return may_be_captured_early(*binding) ? DeadZone::maybe : DeadZone::never;
}

bool is_constant(const Node& name) { return name.binding != nullptr && name.binding->form == Binding::Form::constant; }

bool may_change(const Node& expression, const Node& name) {
  if (name.binding == nullptr || !name.binding->reassigned) return false;
  return any_node(expression, [&](const Node& node) {
    // Reading a property can call a getter.
    if (node.is(Kind::call, Kind::construction, Kind::member, Kind::subscript))
      return name.binding->assigned_by_closure;
    return node.binding == name.binding && node.is_target();
  });
}

bool is_read_too_late(const Node& operand) {
  const Node* variable = variable_holding(operand);
  if (variable == nullptr || operand.is_target()) return false;
  const Node& user = *operand.parent;
  if (user.is(Kind::switch_statement)) return may_change(user[Role::body], *variable);
  if (user.is(Kind::binary)) {
    return operand.role == Role::left && !user.is_logical() && may_change(user[Role::right], *variable);
  }
  if (!user.is(Kind::member, Kind::subscript)) return false;
  if (operand.role == Role::object && user.is(Kind::subscript) && may_change(user[Role::index], *variable)) return true;
  return user.role == Role::left && user.parent->is(Kind::assignment) &&
         may_change((*user.parent)[Role::right], *variable);
}

}  // namespace mbfl::duktape
