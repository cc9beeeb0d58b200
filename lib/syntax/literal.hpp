#pragma once

#include <string>
#include <string_view>

#include "syntax/node.hpp"

namespace mbfl {

/// The value of a number literal; NaN for a BigInt.
double number_value(const Node& literal);
/// The value of a string literal.
std::string string_value(const Node& literal);
/// A literal with that value, in single quotes where it needs no escapes.
std::string string_literal(std::string_view value);
/// Whether `name` can follow a dot.
bool is_plain_name(std::string_view name);

}  // namespace mbfl
