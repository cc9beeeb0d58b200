// Which of TypeScript's syntax is gone at run time.
#pragma once

#include "syntax/concrete_tree.hpp"

namespace mbfl {

/// Whether it is a statement, a member of a class or an imported name that declares nothing but types.
bool declares_only_types(TSNode node);

/// The same, for the text of a statement that could not be parsed.
bool declares_only_types(std::string_view statement);

/// Whether it is an annotation or a modifier, as a child of a node of the type `parent`.
bool is_type_syntax(TSNode node, std::string_view parent);

/// Whether it is a parameter of a constructor that also declares a field.
bool is_parameter_property(TSNode parameter);

}  // namespace mbfl
