#pragma once

#include "syntax/module.hpp"

namespace mbfl::node {

/// Where the grammar has left a statement unparsed, throws its `Error`, unless Node.js finds the module valid.
void require_valid_syntax(const Module& module);

/// The line of the first syntax error that Node.js finds in a text, or 0. Throws `Error` if it cannot be started.
int first_invalid_line(const std::string& node, std::string_view text, ModuleFormat format);

}  // namespace mbfl::node
