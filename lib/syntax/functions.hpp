#pragma once

#include <string>
#include <vector>

#include "syntax/node.hpp"

namespace mbfl {

/// What people call a function: "parse", or "List.insert" for a method. Empty if it has no name of its own or from
/// where it stands.
std::string function_name(const Node& function);

/// That of the innermost function around the node that has one. Empty if there is none.
std::string name_of_function_around(const Node& node);

/// Every name that its parameters bind, destructured ones too.
std::vector<std::string_view> parameter_names(const Node& function);

/// Whether each parameter is a bare name.
bool has_plain_parameters(const Node& function);

/// Whether it is no arrow function, and its own code reads `this`.
bool uses_this(const Node& function);

/// Whether it is or holds its constructor's call of `super`, in TypeScript. The compiler assigns fields after that
/// call, and finds it only if it is a plain statement of the constructor.
bool is_tied_to_constructor(const Node& node);

}  // namespace mbfl
