#include "testbench/generated/matrix/purity.hpp"

#include "base/tokens.hpp"
#include "base/unicode.hpp"

namespace mbfl {
namespace {

bool is_pure_method(std::string_view name) {
  static const std::set<std::string_view> names = {
      "abs",         "acos",        "asin",       "at",           "atan",        "atan2",         "cbrt",
      "ceil",        "charAt",      "charCodeAt", "codePointAt",  "concat",      "cos",           "endsWith",
      "exp",         "flat",        "floor",      "fromCharCode", "hypot",       "imul",          "includes",
      "indexOf",     "isArray",     "isFinite",   "isInteger",    "isNaN",       "isSafeInteger", "join",
      "keys",        "lastIndexOf", "log",        "log10",        "log2",        "max",           "min",
      "padEnd",      "padStart",    "parseFloat", "parseInt",     "pow",         "repeat",        "replace",
      "replaceAll",  "round",       "sign",       "sin",          "slice",       "split",         "sqrt",
      "startsWith",  "stringify",   "substr",     "substring",    "tan",         "toFixed",       "toLowerCase",
      "toPrecision", "toReversed",  "toSorted",   "toString",     "toUpperCase", "trim",          "trimEnd",
      "trimStart",   "trunc"};
  return names.contains(name);
}

bool is_pure_global(std::string_view name) {
  static const std::set<std::string_view> names = {
      "Array", "Boolean",  "Infinity", "JSON", "Math",       "NaN",      "Number", "Object", "String",
      "false", "isFinite", "isNaN",    "null", "parseFloat", "parseInt", "true",   "typeof", "undefined"};
  return names.contains(name);
}

/// Whether `name` is a variable of `function` that only ever holds an array or object made on the spot.
bool holds_fresh_value(const Node& name, const Node& function) {
  if (name.binding == nullptr || name.binding->function != &function || name.binding->reassigned) return false;
  const Node& declarator = *name.binding->declaration->parent;
  const Node* value = declarator.is(Kind::declarator) ? declarator.find(Role::value) : nullptr;
  if (value == nullptr) return false;
  const Node* method = value->is(Kind::call) ? (*value)[Role::callee].find(Role::property) : nullptr;
  return value->is(Kind::array, Kind::object) ||
         (method != nullptr && (method->text == "slice" || method->text == "split"));
}

std::size_t end_of_string(std::string_view text, std::size_t opening) {
  std::size_t at = opening + 1;
  while (at < text.size() && text[at] != text[opening]) at += text[at] == '\\' ? 2 : 1;
  return at + 1;
}

/// Whether the symbol at `at` assigns, starts a comment or a regular expression, or calls something unnamed.
bool is_suspect_symbol(std::string_view text, std::size_t at, char previous) {
  const char symbol = text[at];
  const char next = at + 1 < text.size() ? text[at + 1] : '\0';
  const bool follows_value =
      is_word_byte(previous) || previous == ')' || previous == ']' || previous == '\'' || previous == '"';
  if (symbol == '=') {
    const bool after_shift = at > 1 && text[at - 1] == text[at - 2] && (previous == '<' || previous == '>');
    return after_shift || (next != '=' && std::string_view("=!<>").find(previous) == std::string_view::npos);
  }
  if (symbol == '/') return !follows_value || next == '/' || next == '*';
  if (symbol == '(') return previous == ')' || previous == ']';
  return symbol == '`' || symbol == '\\' || symbol == ';' || ((symbol == '+' || symbol == '-') && next == symbol);
}

}  // namespace

Purity::Purity(const Codebase& code, bool is_wanted) : analysable_(is_wanted) {
  const SourceFile& file = code.main_file();
  for (const Node& node : file.nodes()) {
    const bool names_function = node.binding != nullptr && node.binding->form == Binding::Form::function;
    const bool is_function_value = node.is_function()
                                       ? !node.parent->is(Kind::program) || !node.is(Kind::function_declaration)
                                       : names_function && node.role != Role::callee && node.role != Role::name;
    analysable_ &= !is_function_value;
    loads_run_code_ |= node.is(Kind::call, Kind::construction) && !node.enclosing_function().is_function();
  }
  for (bool grew = analysable_; grew;) {
    grew = false;
    for (const Node* function : file.root().children) {
      if (!function->is_function() ||
          !any_node(*function, [&](const Node& node) { return has_effect(node, *function); }))
        continue;
      grew |= impure_functions_.insert((*function)[Role::name].binding).second;
    }
  }
}

bool Purity::has_effect(const Node& node, const Node& function) const {
  if (node.op == "delete" || node.is(Kind::construction, Kind::regex, Kind::try_statement)) return true;
  if (node.is_target() && node.is(Kind::identifier))
    return node.binding == nullptr || node.binding->function != &function;
  if (node.is_target() && node.is(Kind::member, Kind::subscript))
    return !holds_fresh_value(node[Role::object], function);
  if (node.role != Role::callee) return false;
  if (node.is(Kind::member)) {
    const std::string_view method = node[Role::property].text;
    const bool changes_receiver = is_among(method, "push pop shift unshift splice reverse sort fill");
    return !is_pure_method(method) && !(changes_receiver && holds_fresh_value(node[Role::object], function));
  }
  if (node.binding == nullptr) return !is_pure_global(node.text);
  return node.binding->form != Binding::Form::function || node.binding->reassigned ||
         impure_functions_.contains(node.binding);
}

bool Purity::admits_name(std::string_view name, bool is_called, const Node& site,
                         std::vector<const Binding*>& variables) const {
  const Binding* binding = site.file->scopes().resolve(name, site);
  if (binding == nullptr) return is_pure_global(name);
  if (binding->form == Binding::Form::function)
    return is_called && !binding->reassigned && !impure_functions_.contains(binding);
  // A function may run before a variable from outside it has its value.
  const bool may_be_unset =
      binding->function == &site.enclosing_function() ? binding->ready > site.begin : loads_run_code_;
  if (is_called || (binding->is_lexical() && may_be_unset)) return false;
  if (std::ranges::count(variables, binding) == 0) variables.push_back(binding);
  return name != "$$";
}

std::optional<std::vector<const Binding*>> Purity::variables_if_pure(std::string_view expression,
                                                                     const Node& site) const {
  if (!analysable_) return std::nullopt;
  std::vector<const Binding*> variables;
  char previous = '\0';
  for (std::size_t at = 0; at < expression.size();) {
    const std::size_t start = at++;
    const char first = expression[start];
    if (is_space(first)) continue;
    if (first == '\'' || first == '"') {
      at = end_of_string(expression, start);
    } else if (!is_word_byte(first)) {
      if (is_suspect_symbol(expression, start, previous)) return std::nullopt;
    } else {
      while (at < expression.size() && is_word_byte(expression[at])) ++at;
      const std::string_view word = expression.substr(start, at - start);
      const auto next = expression.find_first_not_of(" \t\r\n", at);
      const bool is_called = next != std::string_view::npos && expression[next] == '(';
      const bool is_key =
          next != std::string_view::npos && expression[next] == ':' && (previous == '{' || previous == ',');
      const bool admitted = previous == '.'
                                ? !is_called || is_pure_method(word)
                                : is_digit(first) || is_key || admits_name(word, is_called, site, variables);
      if (!admitted) return std::nullopt;
    }
    previous = first;
  }
  return variables;
}

}  // namespace mbfl
