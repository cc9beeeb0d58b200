// What the grammars' names for nodes and fields mean to us.
#pragma once

#include "syntax/node.hpp"

namespace mbfl {

struct Construct {
  Kind kind = Kind::other;
  std::string_view modern{};  ///< As `Node::modern`.
};

Construct construct_named(std::string_view type);
Role role_named(std::string_view field, Kind parent);

}  // namespace mbfl
