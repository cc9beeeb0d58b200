#pragma once

#include <string>

#include "value/value.hpp"

namespace mbfl {

/// The text of Node's `util.inspect`, with no limit on depth, lengths or line width.
std::string inspect(const Value& value);

}  // namespace mbfl
