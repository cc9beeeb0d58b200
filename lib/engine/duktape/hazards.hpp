// The places where `var` would not behave as `let` and `const` do, or Duktape as the standard says.
#pragma once

#include "syntax/scopes.hpp"

namespace mbfl::duktape {

enum class DeadZone { never, maybe, always };

/// Whether `name` is used before its declaration has run.
DeadZone dead_zone_at(const Node& name);
/// Whether a closure could run, and use the binding, before its declaration does.
bool may_be_captured_early(const Binding& binding);
bool is_constant(const Node& name);

/// Whether evaluating `expression` might assign to the variable `name`.
bool may_change(const Node& expression, const Node& name);
/// Whether `operand` is left in a variable that a later operand might change. Duktape would see the changed value.
bool is_read_too_late(const Node& operand);

}  // namespace mbfl::duktape
