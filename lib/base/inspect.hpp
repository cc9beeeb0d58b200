#pragma once

#include <string>

#include "base/value.hpp"

namespace mbfl {

/// The text of Node's `util.inspect`, with no limit on depth, lengths or line width.
std::string inspect(const Value& value);

/// The same for a value that is given as JSON, with its keys in order, since JSON gives their order no meaning.
/// Throws `Error`, calling the text `name`, if it is not JSON.
std::string inspect_json(std::string_view json, const std::string& name);

}  // namespace mbfl
