#include "mutate/ingredients.hpp"

namespace mbfl {
namespace {

constexpr Types solid_types = Type::boolean | Type::number | Type::string | Type::array | Type::object;

bool share_most_fields(const Shape& a, const Shape& b) {
  const auto shared =
      std::ranges::count_if(a.fields, [&](const auto& field) { return b.fields.contains(field.first); });
  return 2 * static_cast<std::size_t>(shared) > std::min(a.fields.size(), b.fields.size()) || a.fields.empty() ||
         b.fields.empty();
}

bool is_looked_up(const Node& node) {
  if (node.role == Role::index || (node.role == Role::left && node.parent->op == "in")) return true;
  if (!node.parent->is(Kind::arguments)) return false;
  const std::string_view callee = node.parent->parent->children.front()->text;
  return callee.ends_with(".includes") || callee.ends_with(".indexOf") || callee.ends_with(".has") ||
         callee.ends_with(".get");
}

/// The types that show in the text, for code that never ran.
Types evident_types(const Node& node) {
  if (node.is_comparison() || node.op == "!" || node.is(Kind::boolean)) return Type::boolean;
  if (node.is(Kind::number) || (node.is(Kind::binary, Kind::unary) && node.has_op({"-", "*", "/", "%"})))
    return Type::number;
  if (node.is(Kind::string, Kind::template_literal)) return Type::string;
  if (node.is(Kind::array)) return Type::array;
  if (node.is(Kind::null)) return Type::null;
  if (node.is(Kind::undefined)) return Type::undefined;
  const bool is_called = node.is(Kind::identifier) && node.role == Role::callee;
  return node.is_definition() || is_called ? Type::opaque : Types();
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

Ingredients::Ingredients(const Codebase& code, Observations observations, Hints hints)
    : code_(code), observations_(std::move(observations)), hints_(std::move(hints)) {
  observations_.resize(code.node_count());
  for (const SourceFile* file : code.ranked_files()) {
    for (const Node& node : file->nodes()) observations_[node.id].shape.types |= evident_types(node);
    for (const Node& node : file->nodes()) learn_shapes(node);
  }
  for (const SourceFile* file : code.ranked_files()) {
    for (const Node& node : file->nodes()) {
      // A name or field has shown its type wherever it was used.
      Shape& shape = observations_[node.id].shape;
      if (node.binding != nullptr && !shape.types.has(solid_types)) shape.merge(shape_of(*node.binding));
      if (node.is(Kind::member) && !shape.types.has(solid_types))
        shape.merge(shape_of_field(node[Role::property].text));
      learn_stock(node, stocks_[file]);
    }
    learn_functions(*file);
  }
}

void Ingredients::learn_stock(const Node& node, Stock& stock) {
  // Each key multiplies the entries that a table is offered.
  constexpr std::size_t max_keys = 40;
  stock.is_modern |= !node.modern.empty();
  if (node.is(Kind::number, Kind::string) && node.is_operand() && !node.parent->is(Kind::expression_statement))
    stock.literals.push_back(&node);
  if (node.is(Kind::member) && node.role == Role::callee &&
      std::ranges::count(stock.methods, node.text, &Node::text) == 0)
    stock.methods.push_back(&node);
  learn_phrase(node, stock);
  if (!node.is_operand() || !is_looked_up(node)) return;
  for (const Value& sample : samples_of(node)) {
    if (sample.type == Type::string && stock.keys.size() < max_keys && std::ranges::count(stock.keys, sample.text) == 0)
      stock.keys.push_back(sample.text);
  }
}

void Ingredients::learn_shapes(const Node& node) {
  const Shape& shape = observations_[node.id].shape;
  if (node.binding != nullptr) variables_[node.binding].merge(shape);
  if (node.is(Kind::member)) fields_[node[Role::property].text].merge(shape);
  if (!node.is_operand()) return;
  const Node& parent = *node.parent;
  const Node* receiver = node.role == Role::value || parent.is(Kind::pattern) ? parent.children.front()
                         : parent.op == "="                                   ? parent.find(Role::left)
                                                                              : nullptr;
  if (receiver == nullptr) return;
  if (receiver->binding != nullptr) variables_[receiver->binding].merge(shape);
  if (receiver->is(Kind::property_name)) fields_[receiver->text].merge(shape);
  if (receiver->is(Kind::member)) fields_[(*receiver)[Role::property].text].merge(shape);
}

void Ingredients::learn_functions(const SourceFile& file) {
  for (const Binding& binding : file.scopes().all()) {
    const Node& declaration = *binding.declaration->parent;
    const Node* function = binding.form == Binding::Form::function ? &declaration : declaration.find(Role::value);
    if (function == nullptr || !function->is_function()) continue;
    variables_[&binding].types |= Type::opaque;
    Callable& callable = stocks_[&file].functions.emplace_back(Callable{&binding, function, {}, {}});
    const Node& parameters = (*function)[Role::parameters];
    if (parameters.is(Kind::identifier)) callable.parameters.push_back(&shape_of(parameters));
    for (const Node* parameter : parameters.children)
      callable.parameters.push_back(
          &shape_of(parameter->find(Role::left) != nullptr ? (*parameter)[Role::left] : *parameter));
    if (function->is_concise_arrow()) callable.result = shape_of((*function)[Role::body]);
    walk(*function, [&](const Node& node) {
      const bool is_returned = node.parent->is(Kind::return_statement) && &node.enclosing_function() == function;
      if (is_returned) callable.result.merge(shape_of(node));
    });
  }
}

void Ingredients::learn_phrase(const Node& node, Stock& stock) const {
  // A longer expression is too particular to be of use elsewhere.
  constexpr std::size_t longest = 80;
  if (!node.is(Kind::binary, Kind::unary, Kind::call, Kind::member, Kind::subscript, Kind::ternary)) return;
  if (!node.is_operand() || node.text.size() > longest || node.parent->is(Kind::expression_statement)) return;
  const auto disqualifies = [](const Node& part) {
    return part.is_definition() ||
           part.is(Kind::assignment, Kind::update, Kind::object, Kind::keyword_expression, Kind::other_expression,
                   Kind::jsx_element) ||
           (part.text == "arguments" && part.is(Kind::identifier));
  };
  if (any_node(node, disqualifies)) return;
  Phrase phrase{&node, {}, node.is_condition() || shape_of(node).types == Type::boolean};
  walk(node, [&](const Node& part) {
    phrase.uses_this |= part.is(Kind::this_expression) || (part.is(Kind::property_name) && part.text.starts_with('#'));
    const bool is_variable =
        part.binding != nullptr && part.binding->form != Binding::Form::function && part.role != Role::callee;
    if (is_variable && std::ranges::count(phrase.variables, part.binding) == 0)
      phrase.variables.push_back(part.binding);
  });
  if (!phrase.variables.empty() || phrase.uses_this) stock.phrases.push_back(std::move(phrase));
}

const Shape& Ingredients::shape_of(const Binding& variable) const {
  const auto found = variables_.find(&variable);
  return found == variables_.end() ? unknown_ : found->second;
}

const Shape& Ingredients::shape_of_field(std::string_view name) const {
  const auto found = fields_.find(name);
  return found == fields_.end() ? unknown_ : found->second;
}

const Callable* Ingredients::callee_of(const Node& call) const {
  const auto& functions = stock_at(call).functions;
  const auto found = std::ranges::find(functions, call[Role::callee].binding, &Callable::binding);
  return found == functions.end() ? nullptr : &*found;
}

}  // namespace mbfl
