#include "syntax/functions.hpp"

#include "syntax/source_file.hpp"

namespace mbfl {
namespace {

/// Of a function or a class.
std::string given_name(const Node& definition) {
  if (const Node* own = definition.find(Role::name))
    return own->is(Kind::identifier, Kind::property_name) ? std::string(own->text) : "";
  const Node& holder = *definition.parent;
  const Node* target = holder.find(holder.is(Kind::declarator) ? Role::name
                                   : holder.is(Kind::pair)     ? Role::key
                                                               : Role::left);
  if (target == nullptr || !(holder.is(Kind::declarator, Kind::pair) || holder.op == "=")) return {};
  if (!target->is(Kind::member))
    return target->is(Kind::identifier, Kind::property_name) ? std::string(target->text) : "";
  constexpr std::string_view prototype = ".prototype";
  const std::string_view owner = (*target)[Role::object].text;
  const std::string property((*target)[Role::property].text);
  return owner.ends_with(prototype) ? std::string(owner.substr(0, owner.size() - prototype.size())) + "." + property
                                    : property;
}

}  // namespace

std::string function_name(const Node& function) {
  const std::string name = given_name(function);
  return !name.empty() && function.parent->is(Kind::class_body) ? given_name(*function.parent->parent) + "." + name
                                                                : name;
}

std::string name_of_function_around(const Node& node) {
  for (const Node* around = node.parent; around != nullptr; around = around->parent) {
    if (std::string name = around->is_function() ? function_name(*around) : ""; !name.empty()) return name;
  }
  return {};
}

std::vector<std::string_view> parameter_names(const Node& function) {
  std::vector<std::string_view> names;
  walk(function[Role::parameters], [&](const Node& node) {
    if (node.binding != nullptr && node.binding->declaration == &node && node.binding->function == &function)
      names.push_back(node.text);
  });
  return names;
}

bool has_plain_parameters(const Node& function) {
  return !any_node(function[Role::parameters], [](const Node& node) { return node.is(Kind::pattern); });
}

bool is_tied_to_constructor(const Node& node) {
  if (!node.file->is_typescript() || node.is_function()) return false;
  if (node.is_expression()) return node.is_super_call();
  return std::ranges::any_of(node.children, [](const Node* child) { return is_tied_to_constructor(*child); });
}

bool uses_this(const Node& function) {
  return any_node(function, [&](const Node& node) {
    const Node* owner = node.is(Kind::this_expression) ? &node.enclosing_function() : nullptr;
    while (owner != nullptr && owner->is(Kind::arrow_function)) owner = &owner->enclosing_function();
    return owner == &function;
  });
}

}  // namespace mbfl
