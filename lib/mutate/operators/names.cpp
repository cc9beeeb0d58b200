// A wrong variable, field, function or method.
#include <array>

#include "mutate/operators.hpp"
#include "syntax/literal.hpp"

namespace mbfl {
namespace {

using Origin = Term::Origin;

/// Whether `other` has the field that is read from `node`, if one is.
bool has_the_field_used(const Node& node, const Term& other) {
  if (node.role != Role::object || !node.parent->is(Kind::member) || other.shape->fields.empty()) return true;
  return node.parent->is_target() || other.shape->fields.contains((*node.parent)[Role::property].text);
}

void variable(const Node& node, Proposals& out) {
  if (node.binding == nullptr || !(node.is_operand() || node.is_target() || node.is(Kind::shorthand_property))) return;
  if (node.parent->is(Kind::for_each_loop, Kind::pattern) && node.is_target()) return;
  for (const Term* other : out.terms(node, out.shape_of(node), Origin::variable)) {
    if ((node.is_target() && other->root->form == Binding::Form::constant) || !has_the_field_used(node, *other))
      continue;
    if (node.is(Kind::shorthand_property)) {
      out.respell(node.text, std::string(node.text) + ": " + other->code.text);
    } else {
      out.replace(node, other->code);
    }
  }
}

void field(const Node& node, Proposals& out) {
  if (!node.is(Kind::member) || node.role == Role::callee) return;
  const auto& fields = out.shape_of(node[Role::object]).fields;
  const std::string_view name = node[Role::property].text;
  const auto own = fields.find(name);
  for (const auto& [other, types] : fields) {
    const bool fits = own == fields.end() || compatible({own->second, {}, {}}, {types, {}, {}});
    if (fits && other != name && is_plain_name(other)) out.respell(name, other);
  }
  if (!node[Role::object].is(Kind::this_expression)) return;
  for (const Term* other : out.terms(node, out.shape_of(node), Origin::field)) {
    if (other->code.text.starts_with("this.#")) out.replace(node, other->code);
  }
}

void key(const Node& node, Proposals& out) {
  if (!node.is(Kind::pair) || !node[Role::key].is(Kind::property_name)) return;
  for (const auto& [other, types] : out.shape_of(*node.parent).fields) {
    if (is_plain_name(other) && types.has(out.shape_of(node[Role::value]).types))
      out.respell(node[Role::key].text, other);
  }
}

void method(const Node& node, Proposals& out) {
  if (!node.is(Kind::member, Kind::identifier) || node.binding != nullptr) return;
  const std::string_view name = node.is(Kind::member) ? node[Role::property].text : node.text;
  if (node.role != Role::callee && !node.text.starts_with("Number.")) return;
  for_each_sibling(name,
                   {"floor ceil round trunc",
                    "min max",
                    "sin cos tan",
                    "asin acos atan",
                    "log log2 log10",
                    "abs sign sqrt",
                    "push unshift",
                    "pop shift",
                    "indexOf lastIndexOf",
                    "slice splice",
                    "slice substring substr",
                    "startsWith endsWith includes",
                    "trim trimStart trimEnd",
                    "padStart padEnd",
                    "toUpperCase toLowerCase",
                    "replace replaceAll",
                    "charAt at charCodeAt",
                    "charCodeAt codePointAt",
                    "toFixed toPrecision",
                    "isInteger isFinite isNaN isSafeInteger",
                    "parseInt parseFloat Number",
                    "sort toSorted reverse",
                    "reverse toReversed",
                    "concat push",
                    "some every",
                    "find findIndex findLast filter",
                    "map forEach filter",
                    "reduce reduceRight",
                    "keys values entries",
                    "has get",
                    "test exec",
                    "all allSettled race any",
                    "MAX_VALUE MIN_VALUE MAX_SAFE_INTEGER EPSILON"},
                   [&](std::string_view sibling) { out.respell(name, sibling); });
}

void callee(const Node& node, Proposals& out) {
  const Callable* called = node.is(Kind::call) ? out.ingredients().callee_of(node) : nullptr;
  if (called == nullptr) return;
  const auto& arguments = node[Role::arguments].children;
  const bool uses_result = !node.parent->is(Kind::expression_statement);
  for (const Callable& other : out.stock().functions) {
    const std::size_t count = other.parameters.size();
    bool fits = &other != called && count <= arguments.size() && count + 1 >= arguments.size() &&
                (!uses_result || compatible(other.result, called->result));
    // A function that never ran may fit or not.
    double cost = count == arguments.size() ? 0 : rarer::clearly;
    for (std::size_t i = 0; fits && i < count; ++i) {
      fits = compatible(*other.parameters[i], out.shape_of(*arguments[i]));
      cost += other.parameters[i]->types.empty() ? rarer::slightly : 0;
    }
    const bool in_reach =
        other.binding->scope->contains(node) && std::abs(other.node->line - called->node->line) < function_reach;
    if (fits && in_reach) out.respell(node[Role::callee].text, other.binding->name, cost);
  }
}

/// For a function whose parameters we do not know: another method of the same object, or another imported name.
void unknown_callee(const Node& node, Proposals& out) {
  if (node.role != Role::callee ||
      (node.parent->is(Kind::call) && out.ingredients().callee_of(*node.parent) != nullptr))
    return;
  if (node.is(Kind::member) &&
      (node[Role::object].is(Kind::this_expression) || out.shape_of(node[Role::object]).types.has(Type::object))) {
    for (const Node* other : out.stock().methods) {
      const std::string_view name = (*other)[Role::property].text;
      const bool is_in_reach = !name.starts_with('#') || node.text.find('#') != std::string_view::npos;
      if ((*other)[Role::object].text == node[Role::object].text && is_in_reach)
        out.respell(node[Role::property].text, name);
    }
  }
  if (node.binding == nullptr) return;
  for (const Binding* other : node.file->scopes().visible_at(node)) {
    if (other->form == node.binding->form && out.ingredients().shape_of(*other).types == Type::opaque)
      out.respell(node.text, other->name);
  }
}

bool is_replaceable(const Node& node) {
  return node.is_operand() && !node.only_wraps() && !node.is_function() &&
         !node.parent->is(Kind::expression_statement) && node.role != Role::increment;
}

/// Doing the whole job twice may hide a fault, but nobody forgot to.
bool repeats_a_call_around(const Node& node, const Term& term) {
  const Node* call = node.parent->is(Kind::arguments) ? node.parent->parent : nullptr;
  return call != nullptr && term.code.text.find(call->text) != std::string::npos;
}

void offer_terms(const Node& node, Proposals& out, Origin nearest, Origin farthest, double cost) {
  for (const Term* other : out.terms(node, out.shape_of(node), farthest)) {
    if (other->origin >= nearest && has_the_field_used(node, *other) && !repeats_a_call_around(node, *other))
      out.replace(node, other->code, cost + other->cost);
  }
}

/// `total` for `order.total`, and the other way round.
void path(const Node& node, Proposals& out) {
  if (!node.is(Kind::identifier, Kind::member, Kind::subscript) || !is_replaceable(node)) return;
  if (node.is(Kind::identifier) && node.binding == nullptr) return;
  offer_terms(node, out, node.is(Kind::identifier) ? Origin::field : Origin::variable, Origin::field, 0);
}

void other_term(const Node& node, Proposals& out) {
  if (!is_replaceable(node) || node.is_condition()) return;
  if (node.is(Kind::identifier) && node.binding == nullptr) return;
  const bool is_path = node.is(Kind::identifier, Kind::member, Kind::subscript);
  offer_terms(node, out, is_path ? Origin::nearby : Origin::variable, Origin::nearby, 0);
}

void other_target(const Node& node, Proposals& out) {
  if (!node.is_target() || !node.is(Kind::identifier, Kind::member) ||
      node.parent->is(Kind::for_each_loop, Kind::pattern))
    return;
  for (const Term* other : out.terms(node, out.shape_of(node), Origin::field)) {
    const bool writable = other->origin == Origin::field || other->root->form != Binding::Form::constant;
    if (writable && !other->code.text.ends_with(".length")) out.replace(node, other->code, other->cost);
  }
}

void borrowed_term(const Node& node, Proposals& out) {
  if (!is_replaceable(node) || node.is_condition() || node.role == Role::object || node.is(Kind::string)) return;
  offer_terms(node, out, Origin::borrowed, Origin::borrowed, 0);
}

constexpr std::array name_table = {
    Operator{"variable", Tier::classic, 2.0, variable},
    Operator{"field", Tier::likely, 1.8, field},
    Operator{"method", Tier::likely, 1.8, method},
    Operator{"callee", Tier::likely, 2.3, callee},
    Operator{"other-callee", Tier::likely, 2.6, unknown_callee},
    Operator{"path", Tier::likely, 2.4, path},
    Operator{"key", Tier::wide, 4.5, key},
    Operator{"term", Tier::wide, 3.5, other_term},
    Operator{"target", Tier::wide, 4.0, other_target},
    Operator{"borrowed-term", Tier::remote, 4.5, borrowed_term},
};

}  // namespace

Operators name_operators() { return name_table; }

}  // namespace mbfl
