// Mistakes with missing values, defaults and promises.
#include <array>

#include "mutate/operators.hpp"

namespace mbfl {
namespace {

constexpr Types nothing = Type::null | Type::undefined;

void coalescing(const Node& node, Proposals& out) {
  if (!node.is(Kind::binary, Kind::assignment) || !out.stock().is_modern) return;
  for_each_sibling(node.op, {"|| ??"}, [&](std::string_view op) {
    if (!node.is_condition()) out.replace(node, binary(node[Role::left], op, node[Role::right]));
  });
  for_each_sibling(node.op, {R"(||= ??= &&=)"}, [&](std::string_view op) { out.respell(node.op, op); });
}

/// What `?.` after `object` would skip.
const Node& chain_from(const Node& object) {
  const bool goes_on = object.role == Role::object ||
                       (object.parent->is(Kind::type_assertion) && object.parent->role == Role::object) ||
                       (object.role == Role::callee && object.parent->is(Kind::call));
  return goes_on ? chain_from(*object.parent) : object;
}

void optional_link(const Node& node, Proposals& out) {
  if (!node.is(Kind::member, Kind::subscript, Kind::call)) return;
  const Node& object = *node.children.front();
  const Node& after = *node.children[1];
  const std::string_view link = node.text.substr(object.end - node.begin, after.end - object.end);
  if (after.is(Kind::optional_link)) return out.respell(after.text, node.is(Kind::member) ? "." : "", rarer::very_much);
  const Node& chain = chain_from(node);
  if (!out.shape_of(object).types.has(nothing) || !chain.is_operand() || object.is(Kind::keyword_expression)) return;
  if (!out.stock().is_modern) return out.replace(chain, binary(object, "&&", chain));
  if (!node.is(Kind::member)) out.respell(link.substr(0, 0), "?.");
  if (node.is(Kind::member)) out.respell(link.substr(link.rfind('.'), 1), "?.");
}

void missing_fallback(const Node& node, Proposals& out) {
  if (!out.stock().is_modern || !out.is(node, nothing) || node.is_literal() || node.is_condition()) return;
  for (const char* value : {"0", "1", "''", "[]", "{}", "null", "true", "false"})
    out.replace(node, binary(node, "??", value));
}

/// What follows a parameter's name and is no value, such as `?: number`.
std::string_view annotation_of(const Node& name) {
  const SourceFile& file = *name.file;
  if (!file.is_typescript()) return {};
  const std::size_t end =
      std::min<std::size_t>(file.without_types().find_first_not_of(" \n", name.end), name.parent->end - 1);
  const std::string_view text = file.text().substr(name.end, std::max<std::size_t>(end, name.end) - name.end);
  return text.substr(0, text.find_last_not_of(" \n") + 1);
}

void default_value(const Node& node, Proposals& out) {
  if (node.is(Kind::pattern) && node.find(Role::right) != nullptr) {
    const Node& name = node[Role::left];
    out.respell(node.text, node.text.substr(0, name.end - node.begin + annotation_of(name).size()), rarer::clearly);
  }
  const bool can_have_one = node.is(Kind::identifier) && node.role != Role::left && node.role != Role::right &&
                            node.parent->is(Kind::pattern, Kind::parameters) && !node.parent->text.starts_with("...");
  if (!can_have_one || !out.shape_of(node).types.has(Type::undefined)) return;
  const std::string_view annotation = annotation_of(node);
  // A parameter with a default is optional already.
  const std::string head = std::string(node.text).append(annotation.substr(annotation.starts_with('?') ? 1 : 0));
  for (const char* value : {"0", "1", "''", "[]", "{}", "true", "false"})
    out.respell({node.text.data(), node.text.size() + annotation.size()}, head + " = " + value);
}

void missing_await(const Node& node, Proposals& out) {
  const bool may_be_promise = node.is(Kind::call, Kind::identifier) && node.is_operand() &&
                              out.shape_of(node).types.has(Type::object) && out.shape_of(node).fields.empty();
  const Node& function = node.enclosing_function();
  const bool can_wait = function.is_function() && function.is_async && function[Role::body].contains(node);
  if (may_be_promise && can_wait && !node.parent->is(Kind::other_expression))
    out.replace(node, {"await " + std::string(node.text), unary_level});
}

constexpr std::array nullish_table = {
    Operator{"coalescing", Tier::classic, 1.8, coalescing},
    Operator{"optional-link", Tier::classic, 2.2, optional_link},
    Operator{"default-value", Tier::likely, 2.6, default_value},
    Operator{"add-await", Tier::likely, 2.0, missing_await},
    Operator{"add-fallback", Tier::likely, 3.0, missing_fallback},
};

}  // namespace

Operators nullish_operators() { return nullish_table; }

}  // namespace mbfl
