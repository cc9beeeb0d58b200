// Mutants of expressions, in a form that lets an engine evaluate many in one run.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "syntax/scopes.hpp"

namespace mbfl {

using Variables = std::vector<const Binding*>;

/// Expressions, any one of which can stand for a node. Those that have the same value there every time share a run.
/// If the node is a statement, its one variant is empty and deletes it.
struct Site {
  const Node* node = nullptr;
  Variables variables;  ///< All that the engine has asked for.
  std::vector<std::string> variants;
  int first = 0;  ///< The number of the first.

  [[nodiscard]] int end() const { return first + static_cast<int>(variants.size()); }
};

/// Sites in one `Session::schema_scope`, each node once, in the order of their variants. One may lie inside another.
using Schema = std::vector<Site>;

/// Null if there is no schema, or `node` is no site of it.
inline const Site* site_at(const Node& node, const Schema* schema) {
  if (schema == nullptr) return nullptr;
  const auto found = std::ranges::find(*schema, &node, &Site::node);
  return found != schema->end() ? &*found : nullptr;
}

inline const Site& site_of(int variant, const Schema& schema) {
  return *std::ranges::upper_bound(schema, variant, {}, &Site::end);
}

}  // namespace mbfl
