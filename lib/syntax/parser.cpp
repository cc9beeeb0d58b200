#include "syntax/parser.hpp"

#include <fmt/core.h>
#include <tree_sitter/api.h>

#include <map>
#include <memory>

#include "mbfl/error.hpp"
#include "syntax/source_file.hpp"

extern "C" const TSLanguage* mbfl_tree_sitter_javascript();

namespace mbfl {
namespace {

struct Construct {
  Kind kind = Kind::other;
  std::string_view modern{};
};

Construct construct_named(std::string_view type) {
  static const std::map<std::string_view, Construct> constructs = {
      {"program", {Kind::program}},
      {"statement_block", {Kind::block}},
      {"empty_statement", {Kind::empty_statement}},
      {"function_declaration", {Kind::function_declaration}},
      {"generator_function_declaration", {Kind::function_declaration}},
      {"expression_statement", {Kind::expression_statement}},
      {"lexical_declaration", {Kind::declaration}},
      {"variable_declaration", {Kind::declaration}},
      {"if_statement", {Kind::if_statement}},
      {"while_statement", {Kind::while_loop}},
      {"do_statement", {Kind::do_loop}},
      {"for_statement", {Kind::for_loop}},
      {"for_in_statement", {Kind::for_each_loop}},
      {"break_statement", {Kind::break_statement}},
      {"continue_statement", {Kind::continue_statement}},
      {"return_statement", {Kind::return_statement}},
      {"throw_statement", {Kind::throw_statement}},
      {"switch_statement", {Kind::switch_statement}},
      {"try_statement", {Kind::try_statement}},
      {"labeled_statement", {Kind::labeled_statement}},
      {"debugger_statement", {Kind::other_statement}},
      {"with_statement", {Kind::other_statement}},
      {"class_declaration", {Kind::class_declaration, "a class"}},
      {"field_definition", {Kind::field}},
      {"class_body", {Kind::class_body}},
      {"class_heritage", {Kind::heritage}},
      {"import_statement", {Kind::import_statement, "`import`"}},
      {"import_clause", {Kind::import_clause}},
      {"import_specifier", {Kind::specifier}},
      {"export_specifier", {Kind::specifier}},
      {"namespace_import", {Kind::namespace_specifier}},
      {"namespace_export", {Kind::namespace_specifier}},
      {"export_statement", {Kind::export_statement, "`export`"}},
      {"identifier", {Kind::identifier}},
      {"shorthand_property_identifier_pattern", {Kind::identifier}},
      {"number", {Kind::number}},
      {"string", {Kind::string}},
      {"true", {Kind::boolean}},
      {"false", {Kind::boolean}},
      {"null", {Kind::null}},
      {"undefined", {Kind::undefined}},
      {"regex", {Kind::regex}},
      {"this", {Kind::this_expression}},
      {"array", {Kind::array}},
      {"object", {Kind::object}},
      {"function_expression", {Kind::function_expression}},
      {"generator_function", {Kind::function_expression}},
      {"arrow_function", {Kind::arrow_function, "an arrow function"}},
      {"parenthesized_expression", {Kind::parenthesized}},
      {"member_expression", {Kind::member}},
      {"subscript_expression", {Kind::subscript}},
      {"call_expression", {Kind::call}},
      {"new_expression", {Kind::construction}},
      {"unary_expression", {Kind::unary}},
      {"update_expression", {Kind::update}},
      {"binary_expression", {Kind::binary}},
      {"ternary_expression", {Kind::ternary}},
      {"assignment_expression", {Kind::assignment}},
      {"augmented_assignment_expression", {Kind::assignment}},
      {"sequence_expression", {Kind::sequence}},
      {"template_string", {Kind::template_literal, "a template literal"}},
      {"string_fragment", {Kind::template_text}},
      {"class", {Kind::class_expression, "a class"}},
      {"await_expression", {Kind::other_expression, "`await`"}},
      {"yield_expression", {Kind::other_expression, "`yield`"}},
      {"meta_property", {Kind::keyword_expression, "a meta property"}},
      {"import", {Kind::keyword_expression, "`import`"}},
      {"super", {Kind::keyword_expression, "`super`"}},

      {"variable_declarator", {Kind::declarator}},
      {"formal_parameters", {Kind::parameters}},
      {"arguments", {Kind::arguments}},
      {"pair", {Kind::pair}},
      {"shorthand_property_identifier", {Kind::shorthand_property}},
      {"property_identifier", {Kind::property_name}},
      {"private_property_identifier", {Kind::property_name}},
      {"computed_property_name", {Kind::computed_key}},
      {"method_definition", {Kind::method}},
      {"switch_body", {Kind::switch_body}},
      {"switch_case", {Kind::switch_case}},
      {"switch_default", {Kind::switch_case}},
      {"catch_clause", {Kind::catch_clause}},
      {"array_pattern", {Kind::pattern, "destructuring"}},
      {"object_pattern", {Kind::pattern, "destructuring"}},
      {"pair_pattern", {Kind::pattern}},
      {"object_assignment_pattern", {Kind::pattern}},
      {"assignment_pattern", {Kind::pattern, "a default value"}},
      {"rest_pattern", {Kind::pattern, "a rest parameter"}},
      {"spread_element", {Kind::other, "spread syntax"}},
      {"optional_chain", {Kind::optional_link, "`?.`"}},
  };
  const auto found = constructs.find(type);
  return found == constructs.end() ? Construct{} : found->second;
}

Role role_named(std::string_view field) {
  static const std::map<std::string_view, Role> roles = {
      {"alternative", Role::alternative},
      {"argument", Role::argument},
      {"arguments", Role::arguments},
      {"body", Role::body},
      {"function", Role::callee},
      {"constructor", Role::callee},
      {"condition", Role::condition},
      {"consequence", Role::consequence},
      {"declaration", Role::declaration},
      {"increment", Role::increment},
      {"index", Role::index},
      {"initializer", Role::initializer},
      {"key", Role::key},
      {"left", Role::left},
      {"name", Role::name},
      {"object", Role::object},
      {"parameter", Role::parameters},
      {"parameters", Role::parameters},
      {"property", Role::property},
      {"right", Role::right},
      {"source", Role::source},
      {"value", Role::value},
  };
  const auto found = roles.find(field);
  return found == roles.end() ? Role::none : found->second;
}

/// Whether the grammar has a node here that says nothing, so that its child can take its place.
bool is_wrapper(std::string_view type, const Node& parent, Role role) {
  if (type == "else_clause") return true;
  if (type == "parenthesized_expression" && parent.is(Kind::switch_statement, Kind::other_statement)) return true;
  if (type == "parenthesized_expression") return role == Role::condition && !parent.is(Kind::ternary, Kind::for_loop);
  return parent.is(Kind::for_loop) && role != Role::body &&
         (type == "expression_statement" || type == "empty_statement");
}

class Converter {
 public:
  Converter(const SourceFile& file, TSNode root, std::uint32_t first_id)
      : file_(file), first_id_(first_id), cursor_(ts_tree_cursor_new(root)) {}
  ~Converter() { ts_tree_cursor_delete(&cursor_); }
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;

  std::deque<Node> convert() {
    Node& program = add(ts_tree_cursor_current_node(&cursor_), nullptr, Role::none, 0);
    program.begin = 0;
    program.end = static_cast<std::uint32_t>(file_.text().size());
    program.text = file_.text();
    return std::move(nodes_);
  }

 private:
  [[nodiscard]] std::string_view text_of(TSNode raw) const {
    return file_.text().substr(ts_node_start_byte(raw), ts_node_end_byte(raw) - ts_node_start_byte(raw));
  }

  Node& add(TSNode raw, Node* parent, Role role, int depth) {
    const auto [kind, modern] = construct_named(ts_node_type(raw));
    Node& node = nodes_.emplace_back();
    node.kind = kind;
    node.modern = modern;
    node.role = role;
    node.id = first_id_ + static_cast<std::uint32_t>(nodes_.size() - 1);
    node.begin = ts_node_start_byte(raw);
    node.end = ts_node_end_byte(raw);
    node.line = file_.line_of(node.begin);
    node.text = text_of(raw);
    node.file = &file_;
    node.parent = parent;
    if (parent != nullptr) parent->children.push_back(&node);
    if (depth > max_syntax_depth) {
      throw Error(file_.name(), node.line, fmt::format("nested deeper than the limit of {} levels", max_syntax_depth));
    }
    if (std::string_view(ts_node_type(raw)).starts_with("jsx_"))
      throw Error(file_.name(), node.line, needs_compiling("JSX"));
    if (node.is(Kind::string, Kind::regex) || ts_node_child_count(raw) == 0) {
      last_token_end_ = node.end;
      return node;
    }
    add_children(node, nullptr, depth);
    // Where a semicolon is left out, the grammar counts the comment after a statement as part of it.
    node.end = std::clamp(last_token_end_, node.begin, node.end);
    node.text = node.text.substr(0, node.end - node.begin);
    refine_kind(node);
    return node;
  }

  static void refine_kind(Node& node) {
    if (node.is(Kind::export_statement) && node.find(Role::value) != nullptr) node.kind = Kind::default_export;
    if (node.is(Kind::call) && node.children.back()->is(Kind::template_literal)) node.kind = Kind::other_expression;
  }

  /// Children of a wrapper take its role, given as `inherited`.
  void add_children(Node& parent, const Role* inherited, int depth) {
    if (!ts_tree_cursor_goto_first_child(&cursor_)) return;
    do {
      const TSNode raw = ts_tree_cursor_current_node(&cursor_);
      const char* name = ts_tree_cursor_current_field_name(&cursor_);
      const std::string_view field = name != nullptr ? name : "";
      const std::string_view type = ts_node_type(raw);
      const Role role = inherited != nullptr ? *inherited : role_named(field);
      if (type == "comment" || type == "html_comment" || type == "hash_bang_line") continue;
      if (!ts_node_is_named(raw)) {
        note_token(parent, text_of(raw), field);
        last_token_end_ = ts_node_end_byte(raw);
      } else if (inherited == nullptr && is_wrapper(type, parent, role)) {
        add_children(parent, &role, depth);
      } else {
        add(raw, &parent, role, depth + 1);
      }
    } while (ts_tree_cursor_goto_next_sibling(&cursor_));
    ts_tree_cursor_goto_parent(&cursor_);
  }

  static void note_token(Node& parent, std::string_view token, std::string_view field) {
    if (field == "operator" || (token == "=" && parent.is(Kind::assignment))) {
      parent.op = token;
      if (parent.has_op({"??", "?\?=", "&&=", "||="})) parent.modern = token == "??" ? "`??`" : "logical assignment";
      return;
    }
    for (const std::string_view keyword : {"let", "const", "var", "async", "*", "get", "set", "default"}) {
      if (token == keyword) parent.keyword = token;
    }
    parent.is_async |= token == "async" || token == "await";
    parent.is_generator |= token == "*" && parent.is_function();
    if (parent.is_async && !parent.is(Kind::other_expression)) parent.modern = "`async` code";
    if (parent.is_generator) parent.modern = "a generator";
  }

  const SourceFile& file_;
  std::uint32_t first_id_;
  std::uint32_t last_token_end_ = 0;
  TSTreeCursor cursor_;
  std::deque<Node> nodes_;
};

/// The innermost node that is wrong or missing, going down the first branch that has one.
TSNode first_error(TSNode node) {
  for (std::uint32_t i = 0; i < ts_node_child_count(node);) {
    const TSNode child = ts_node_child(node, i++);
    if (!ts_node_has_error(child)) continue;
    node = child;
    i = 0;
  }
  return node;
}

[[noreturn]] void refuse(const SourceFile& file, TSNode error) {
  if (ts_node_is_missing(error)) {
    throw Error(file.name(), file.line_of(ts_node_start_byte(error)),
                fmt::format("syntax error: missing `{}`", ts_node_type(error)));
  }
  // An error of many lines is sound code that the parser gave up on at its end.
  const bool long_error = ts_node_end_point(error).row > ts_node_start_point(error).row + 1;
  if (long_error && ts_node_child_count(error) > 0) error = ts_node_child(error, ts_node_child_count(error) - 1);
  const std::uint32_t at = ts_node_start_byte(error);
  const auto excerpt = file.text().substr(at, 40);
  throw Error(file.name(), file.line_of(at),
              fmt::format("syntax error near `{}`", excerpt.substr(0, excerpt.find_first_of("\r\n"))));
}

}  // namespace

std::string needs_compiling(std::string_view language) {
  return fmt::format("this is {}, which mbfl does not run: point it at the compiled JavaScript", language);
}

std::deque<Node> parse_javascript(const SourceFile& file, std::uint32_t first_id) {
  const std::unique_ptr<TSParser, decltype(&ts_parser_delete)> parser(ts_parser_new(), ts_parser_delete);
  if (!ts_parser_set_language(parser.get(), mbfl_tree_sitter_javascript())) {
    throw Error("this build's tree-sitter cannot load its JavaScript grammar");
  }
  const auto size = static_cast<std::uint32_t>(file.text().size());
  const std::unique_ptr<TSTree, decltype(&ts_tree_delete)> tree(
      ts_parser_parse_string(parser.get(), nullptr, file.text().data(), size), ts_tree_delete);
  const TSNode root = ts_tree_root_node(tree.get());
  if (ts_node_has_error(root)) refuse(file, first_error(root));
  return Converter(file, root, first_id).convert();
}

}  // namespace mbfl
