#include "engine/duktape/operands.hpp"

#include "base/tokens.hpp"
#include "base/unicode.hpp"
#include "engine/duktape/hazards.hpp"

namespace mbfl::duktape {
namespace {

/// They mean something else in another function, or need lowering.
constexpr std::string_view words_tied_to_a_place = "arguments delete eval exports function module new require return";

std::size_t end_of_string(std::string_view text, std::size_t opening) {
  std::size_t at = opening + 1;
  while (at < text.size() && text[at] != text[opening]) at += text[at] == '\\' ? 2 : 1;
  return at + 1;
}

/// Whether the symbol at `at` assigns, or starts a comment, a regular expression or a method.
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
  if (symbol == '{') return previous == ')';
  return symbol == '`' || symbol == '\\' || symbol == ';' || ((symbol == '+' || symbol == '-') && next == symbol);
}

bool add_operand(std::string_view name, const Node& site, const Codebase& code, Variables& variables) {
  const Binding* binding = site.file->scopes().resolve(name, site);
  if (binding == nullptr) return !is_among(name, words_tied_to_a_place) && !is_engine_error(name);
  const bool is_own = binding->function == &site.enclosing_function();
  if (binding->is_lexical() && (is_own ? binding->ready > site.begin : may_be_captured_early(*binding))) return false;
  const bool is_global = code.is_script() && binding->scope->is(Kind::program);
  if (!is_global && std::ranges::count(variables, binding) == 0) variables.push_back(binding);
  return name != "$$";
}

}  // namespace

std::optional<Variables> operands_of(std::string_view expression, const Node& site, const Codebase& code) {
  Variables variables;
  bool has_call = false;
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
      const auto next = expression.find_first_not_of(" \t\r\n", at);
      const char following = next != std::string_view::npos ? expression[next] : '\0';
      const bool is_key = following == ':' && (previous == '{' || previous == ',');
      const bool is_variable = previous != '.' && !is_digit(first) && !is_key;
      if (is_variable && !add_operand(expression.substr(start, at - start), site, code, variables)) return std::nullopt;
      has_call |= is_variable && following == '(';
    }
    previous = first;
  }
  // The call may change a variable after it was passed, or before Duktape has read it for the rest of the statement.
  const auto reads_shared = [](const Node& node) {
    return node.binding != nullptr && node.binding->assigned_by_closure;
  };
  bool is_at_risk = std::ranges::any_of(variables, &Binding::assigned_by_closure);
  if (has_call) walk_own(*site.enclosing_statement(), [&](const Node& node) { is_at_risk |= reads_shared(node); });
  if (has_call && is_at_risk) return std::nullopt;
  return variables;
}

}  // namespace mbfl::duktape
