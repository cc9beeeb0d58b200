// Instrumented code passes no linter and no type check, so it tells them to look away.
#pragma once

#include <string>

namespace mbfl::suite {

/// The text of the file `name`, with comments that turn ESLint and TypeScript's checks off.
std::string unchecked(const std::string& name, std::string text);

/// By how many lines `unchecked` moves the code down. TypeScript heeds only a comment that ends its line.
int lines_added_to(const std::string& name);

}  // namespace mbfl::suite
