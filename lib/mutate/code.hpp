// Builds expressions as text, with just the parentheses that they need.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "syntax/edit.hpp"

namespace mbfl {

/// How tightly an expression binds. Binary operators lie between `conditional` and `unary`.
enum Precedence : int {
  sequence_level = 1,
  assignment_level,
  conditional_level,
  unary_level = 16,
  number_level,
  primary_level
};

struct Code {
  std::string text;
  int precedence = primary_level;

  Code(std::string source, int level = primary_level) : text(std::move(source)), precedence(level) {}
  Code(const char* source) : text(source) {}
  /// Without its outer parentheses.
  Code(const Node& expression);

  /// As an operand that must bind at least as tightly as `level`.
  [[nodiscard]] std::string at(int level) const { return precedence >= level ? text : "(" + text + ")"; }
};

int precedence_of(std::string_view binary_operator);

Code number_code(double number);
Code binary(const Code& left, std::string_view op, const Code& right);
Code prefix(std::string_view op, const Code& operand);
Code member(const Code& object, std::string_view name);
Code subscript(const Code& object, const Code& index);
Code call(const Code& callee, std::initializer_list<Code> arguments = {});
Code conditional(const Code& condition, const Code& if_true, const Code& if_false);
/// The opposite condition, as a person would write it.
Code negation(const Node& condition);

/// The statement's text, with its semicolon even if the source leaves that out.
std::string terminated(const Node& statement);

/// Puts `code` in the place of `expression`.
Edit substitution(const Node& expression, const Code& code);

}  // namespace mbfl
