#pragma once

#include <set>
#include <string>
#include <string_view>

namespace mbfl {

using Words = std::set<std::string>;

/// Adds the words of code or of English, so that `parseHeaders` and "a parsed header" have the same. Short words, and
/// those that any test or program has, are left out.
void add_words(std::string_view text, Words& words);

}  // namespace mbfl
