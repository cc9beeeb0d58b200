// Valid forms that the grammars lack, written as forms of the same length that they have. Only the grammar sees the
// result, so offsets and the texts of nodes stay the user's.
#pragma once

#include <string>

#include "syntax/language.hpp"

namespace mbfl {

/// Stands for each character of type syntax that the grammar is not shown.
inline constexpr char hidden_type = '\t';

/// The forms that cannot wait for an error, since a grammar takes them for something else.
std::string respell_ambiguous_forms(std::string_view text, Syntax syntax);

/// Every other form that can be told from the words around it.
std::string respell_known_forms(std::string_view source, SourceLanguage language);

}  // namespace mbfl
