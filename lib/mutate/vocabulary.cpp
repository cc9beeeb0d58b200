#include "mutate/vocabulary.hpp"

namespace mbfl {
namespace {

constexpr Types solid_types = Type::boolean | Type::number | Type::string | Type::array | Type::object;

bool share_most_fields(const Shape& a, const Shape& b) {
  const auto shared =
      std::ranges::count_if(a.fields, [&](const auto& field) { return b.fields.contains(field.first); });
  return 2 * static_cast<std::size_t>(shared) > std::min(a.fields.size(), b.fields.size()) || a.fields.empty() ||
         b.fields.empty();
}

/// The types that show in the text, for code that never ran.
Types evident_types(const Node& node) {
  if (node.is_comparison() || node.op == "!" || node.is(Kind::boolean)) return Type::boolean;
  if (node.is(Kind::number) || (node.is(Kind::binary, Kind::unary) && node.has_op({"-", "*", "/", "%"})))
    return Type::number;
  if (node.is(Kind::string)) return Type::string;
  if (node.is(Kind::array)) return Type::array;
  if (node.is(Kind::null)) return Type::null;
  if (node.is(Kind::undefined)) return Type::undefined;
  return node.is_function() ? Type::opaque : Types();
}

}  // namespace

bool compatible(const Shape& a, const Shape& b) {
  if (a.types.has(Type::opaque) != b.types.has(Type::opaque)) return a.types.empty() || b.types.empty();
  if (!a.types.has(solid_types) || !b.types.has(solid_types)) return true;
  const auto both = [&](Type type) { return a.types.has(type) && b.types.has(type); };
  if (both(Type::boolean) || both(Type::number) || both(Type::string)) return true;
  if (both(Type::array) && (a.elements.has(b.elements) || a.elements.empty() || b.elements.empty())) return true;
  return both(Type::object) && share_most_fields(a, b);
}

Vocabulary::Vocabulary(const Codebase& code, Observations observations)
    : code_(code), observations_(std::move(observations)) {
  const auto& nodes = code.main_file().nodes();
  observations_.resize(nodes.size());
  for (const Node& node : nodes) observations_[node.id].shape.types |= evident_types(node);
  for (const Node& node : nodes) learn_shapes(node);
  for (const Node& node : nodes) {
    // A name or field has shown its type wherever it was used.
    Shape& shape = observations_[node.id].shape;
    if (node.binding != nullptr && !shape.types.has(solid_types)) shape.merge(shape_of(*node.binding));
    if (node.is(Kind::member) && !shape.types.has(solid_types)) shape.merge(shape_of_field(node[Role::property].text));
    if (node.is(Kind::number, Kind::string) && node.is_operand() && !node.parent->is(Kind::expression_statement))
      literals_.push_back(&node);
    learn_phrase(node);
  }
  learn_functions();
}

void Vocabulary::learn_shapes(const Node& node) {
  const Shape& shape = observations_[node.id].shape;
  if (node.binding != nullptr) variables_[node.binding].merge(shape);
  if (node.is(Kind::member)) fields_[node[Role::property].text].merge(shape);
  if (!node.is_operand()) return;
  const Node& parent = *node.parent;
  const Node* receiver = node.role == Role::value ? parent.children.front()
                         : parent.op == "="       ? parent.find(Role::left)
                                                  : nullptr;
  if (receiver == nullptr) return;
  if (receiver->binding != nullptr) variables_[receiver->binding].merge(shape);
  if (receiver->is(Kind::property_name)) fields_[receiver->text].merge(shape);
  if (receiver->is(Kind::member)) fields_[(*receiver)[Role::property].text].merge(shape);
}

void Vocabulary::learn_functions() {
  for (const Binding& binding : code_.main_file().scopes().all()) {
    const Node& declaration = *binding.declaration->parent;
    const Node* function = binding.form == Binding::Form::function ? &declaration : declaration.find(Role::value);
    if (function == nullptr || !function->is_function()) continue;
    variables_[&binding].types |= Type::opaque;
    Callable& callable = functions_.emplace_back(Callable{&binding, function, {}, {}});
    for (const Node* parameter : (*function)[Role::parameters].children)
      callable.parameters.push_back(&shape_of(*parameter));
    walk(*function, [&](const Node& node) {
      const bool is_returned = node.parent->is(Kind::return_statement) && &node.enclosing_function() == function;
      if (is_returned) callable.result.merge(shape_of(node));
    });
  }
}

void Vocabulary::learn_phrase(const Node& node) {
  constexpr std::size_t longest = 80;
  if (!node.is(Kind::binary, Kind::unary, Kind::call, Kind::member, Kind::subscript, Kind::ternary)) return;
  if (!node.is_operand() || node.text.size() > longest || node.parent->is(Kind::expression_statement)) return;
  const auto disqualifies = [](const Node& part) {
    return part.is_function() || part.is(Kind::assignment, Kind::update, Kind::object);
  };
  if (any_node(node, disqualifies)) return;
  Phrase phrase{&node, {}, node.is_condition() || shape_of(node).types == Type::boolean};
  walk(node, [&](const Node& part) {
    const bool is_variable = part.binding != nullptr && part.binding->form != Binding::Form::function;
    if (is_variable && std::ranges::count(phrase.variables, part.binding) == 0)
      phrase.variables.push_back(part.binding);
  });
  if (!phrase.variables.empty()) phrases_.push_back(std::move(phrase));
}

const Shape& Vocabulary::shape_of(const Binding& variable) const {
  const auto found = variables_.find(&variable);
  return found == variables_.end() ? unknown_ : found->second;
}

const Shape& Vocabulary::shape_of_field(std::string_view name) const {
  const auto found = fields_.find(name);
  return found == fields_.end() ? unknown_ : found->second;
}

const Callable* Vocabulary::callee_of(const Node& call) const {
  const auto found = std::ranges::find(functions_, call[Role::callee].binding, &Callable::binding);
  return found == functions_.end() ? nullptr : &*found;
}

}  // namespace mbfl
