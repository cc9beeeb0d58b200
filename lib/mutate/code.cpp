#include "mutate/code.hpp"

#include <array>

#include "base/number.hpp"
#include "base/tokens.hpp"
#include "base/unicode.hpp"
#include "syntax/source_file.hpp"

namespace mbfl {
namespace {

bool is_non_null(const Node& expression) {
  return expression.is(Kind::type_assertion) && expression.text.ends_with('!');
}

const Node& unparenthesized(const Node& expression) {
  return expression.is(Kind::parenthesized) ? unparenthesized(*expression.children.front()) : expression;
}

int level_of(const Node& expression) {
  switch (expression.kind) {
    case Kind::sequence: return sequence_level;
    case Kind::assignment:
    case Kind::arrow_function:
    case Kind::other_expression: return assignment_level;
    case Kind::ternary: return conditional_level;
    case Kind::binary: return expression.op == "??" ? conditional_level : precedence_of(expression.op);
    // A type would take in an operator that followed it, as in `a as B | c`.
    case Kind::type_assertion: return is_non_null(expression) ? primary_level : conditional_level;
    case Kind::jsx_element:
    case Kind::unary:
    case Kind::update: return unary_level;
    case Kind::number: return number_level;
    default: return primary_level;
  }
}

/// Whether the statement before this one has left out its semicolon.
bool may_continue(const Node& statement) {
  if (!statement.parent->is_statement_list()) return false;
  const std::string_view before = statement.file->text().substr(0, statement.begin);
  const auto place = std::ranges::find(statement.parent->children, &statement);
  if (place == statement.parent->children.begin() || before.ends_with(';') || place[-1]->text.ends_with(';'))
    return false;
  return place[-1]->is(Kind::expression_statement, Kind::declaration, Kind::unparsed) ||
         !place[-1]->text.ends_with('}');
}

int level_required_of(const Node& expression) {
  const Node& parent = *expression.parent;
  if (expression.role == Role::object || expression.role == Role::callee || is_non_null(parent)) return primary_level;
  if (parent.is(Kind::unary, Kind::update, Kind::other_expression, Kind::type_assertion)) return unary_level;
  if (parent.is(Kind::ternary) && expression.role == Role::condition) return conditional_level + 1;
  if (!parent.is(Kind::binary)) return assignment_level;
  if (parent.op == "**") return number_level;
  if (parent.op == "??") return precedence_of("|");
  return precedence_of(parent.op) + (expression.role == Role::right && !parent.is_logical() ? 1 : 0);
}

}  // namespace

Code::Code(const Node& expression)
    : Code(std::string(unparenthesized(expression).text), level_of(unparenthesized(expression))) {}

int precedence_of(std::string_view binary_operator) {
  constexpr std::array<std::string_view, 11> loosest_first = {
      " || ?? ",     " && ",  " | ",     " ^ ", " & ", " === !== == != ", " < <= > >= in instanceof ",
      " << >> >>> ", " + - ", " * / % ", " ** "};

  int level = conditional_level + 1;
  for (const auto operators : loosest_first) {
    if (is_among(binary_operator, operators)) break;
    ++level;
  }
  return level;
}

Code number_code(double number) { return {number_text(number), number < 0 ? unary_level : number_level}; }

Code binary(const Code& left, std::string_view op, const Code& right) {
  // `??` may not meet `&&` or `||` without parentheses, on either side.
  if (op == "??") return {left.at(precedence_of("|")) + " ?? " + right.at(precedence_of("|")), conditional_level};
  const int level = precedence_of(op);
  const bool associates = op == "&&" || op == "||";
  return {left.at(level) + " " + std::string(op) + " " + right.at(associates ? level : level + 1), level};
}

Code prefix(std::string_view op, const Code& operand) {
  const bool would_join = op != "!" && operand.text.starts_with(op);
  return {std::string(op) + operand.at(would_join ? primary_level : unary_level), unary_level};
}

Code member(const Code& object, std::string_view name) { return object.at(primary_level) + "." + std::string(name); }

Code subscript(const Code& object, const Code& index) { return object.at(primary_level) + "[" + index.text + "]"; }

Code call(const Code& callee, std::initializer_list<Code> arguments) {
  std::string text = callee.at(primary_level) + "(";
  for (const Code& argument : arguments) {
    text.append(&argument == arguments.begin() ? "" : ", ").append(argument.at(assignment_level));
  }
  return text + ")";
}

Code conditional(const Code& condition, const Code& if_true, const Code& if_false) {
  return {condition.at(conditional_level + 1) + " ? " + if_true.at(assignment_level) + " : " +
              if_false.at(assignment_level),
          conditional_level};
}

Code negation(const Node& condition) {
  constexpr std::array<std::string_view, 8> opposites = {"===", "!==", "==", "!=", "<", ">=", ">", "<="};
  const Node& bare = condition.bare();
  if (bare.op == "!") return bare[Role::argument];
  if (!bare.is_comparison()) return prefix("!", bare);
  const auto place = static_cast<std::size_t>(std::ranges::find(opposites, bare.op) - opposites.begin());
  return binary(bare[Role::left], opposites.at(place ^ 1U), bare[Role::right]);
}

std::string terminated(const Node& statement) {
  const bool is_open = !statement.text.ends_with(';') && (statement.is(Kind::expression_statement, Kind::declaration,
                                                                       Kind::return_statement, Kind::throw_statement) ||
                                                          !statement.text.ends_with('}'));
  return std::string(statement.text) + (is_open ? ";" : "");
}

Edit substitution(const Node& expression, const Code& code) {
  Edit edit = Edit::replacing(expression, code.at(level_required_of(expression)));
  const Node* statement = expression.enclosing_statement();
  const bool starts_statement =
      statement != nullptr && statement->is(Kind::expression_statement) && statement->begin == expression.begin;
  if ((starts_statement || expression.role == Role::body) && edit.text.starts_with('{'))
    edit.text = "(" + edit.text + ")";
  if (starts_statement && edit.text.find_first_of("([`+-/") == 0 && may_continue(*statement)) edit.text.insert(0, ";");
  // In code without blanks, the new text must not run into its neighbours.
  const std::string_view source = expression.file->text();
  const auto would_join = [](char a, char b) {
    return (is_word_byte(a) && is_word_byte(b)) || (a == b && (a == '-' || a == '+'));
  };
  if (edit.begin > 0 && would_join(source[edit.begin - 1], edit.text.front())) edit.text.insert(0, " ");
  if (edit.end < source.size() && would_join(edit.text.back(), source[edit.end])) edit.text += ' ';
  return edit;
}

}  // namespace mbfl
