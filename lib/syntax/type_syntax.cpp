#include "syntax/type_syntax.hpp"

#include "syntax/lexer.hpp"

namespace mbfl {
namespace {

/// `types` are separated by blanks.
bool has_child_among(TSNode node, std::string_view types) {
  for (std::uint32_t i = 0; i < ts_node_child_count(node); ++i) {
    if (is_among(type_of(ts_node_child(node, i)), types)) return true;
  }
  return false;
}

bool is_namespace_of_types(TSNode node, int depth);

bool has_only_types(TSNode node, int depth) {
  const std::string_view type = type_of(node);
  if (type == "expression_statement") return is_namespace_of_types(ts_node_named_child(node, 0), depth);
  if (type == "export_statement")
    return has_child_among(node, "type namespace") || has_only_types(child_named(node, "declaration"), depth);
  if (is_among(type, "import_statement import_specifier export_specifier")) return has_child_among(node, "type");
  if (type == "public_field_definition") return has_child_among(node, "declare abstract");
  return is_namespace_of_types(node, depth) ||
         is_among(type,
                  "interface_declaration type_alias_declaration ambient_declaration function_signature "
                  "method_signature abstract_method_signature index_signature");
}

bool is_namespace_of_types(TSNode node, int depth) {
  // One that is nested deeper is taken to hold values, which costs only an empty object.
  constexpr int deepest = 8;
  if (!is_among(type_of(node), "internal_module module") || !ts_node_is_named(node) || depth > deepest) return false;
  const TSNode body = child_named(node, "body");
  for (std::uint32_t i = 0; !ts_node_is_null(body) && i < ts_node_named_child_count(body); ++i) {
    const TSNode statement = ts_node_named_child(body, i);
    if (type_of(statement) != "comment" && !has_only_types(statement, depth + 1)) return false;
  }
  return true;
}

}  // namespace

bool declares_only_types(TSNode node) { return has_only_types(node, 0); }

bool declares_only_types(std::string_view statement) {
  const Pieces words = lexemes_of(statement);
  const std::size_t first = !words.empty() && is_among(words[0], "export import") ? 1 : 0;
  return words.size() > first + 1 && is_among(words[first], "type interface declare") &&
         (first > 0 || is_name(words[1]));
}

bool is_type_syntax(TSNode node, std::string_view parent) {
  const std::string_view type = type_of(node);
  if (ts_node_is_named(node)) {
    return is_among(type,
                    "type_annotation type_arguments type_parameters asserts_annotation type_predicate_annotation "
                    "implements_clause accessibility_modifier override_modifier");
  }
  return is_among(type, "readonly abstract accessor ? !") &&
         is_among(parent,
                  "public_field_definition method_definition required_parameter optional_parameter "
                  "variable_declarator abstract_class_declaration");
}

bool is_parameter_property(TSNode parameter) {
  return has_child_among(parameter, "accessibility_modifier override_modifier readonly");
}

}  // namespace mbfl
