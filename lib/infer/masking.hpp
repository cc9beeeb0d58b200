// While assertions are made and sorted, their strings are spelled wholly in escapes. They mean the same to JavaScript,
// but nothing in them can pass for an operator, a name or a grammar's rule.
#pragma once

#include <string>
#include <string_view>

namespace mbfl::inference {

std::string masked_literal(std::string_view value);

/// `text` with each masked literal as people would write it.
std::string unmasked(std::string text);

}  // namespace mbfl::inference
