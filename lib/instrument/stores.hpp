// Modules are loaded once, so turning on a mutant of what they store means storing it again.
#pragma once

#include <functional>

#include "instrument/instrumenter.hpp"

namespace mbfl {

/// A value that a statement stores, and that could be computed and stored again.
struct Store {
  const Node* target;
  const Node* value;
};

std::vector<Store> stores_of(const Node& statement);

/// The stores of `statement`, and those after it in its block that read what they store.
std::vector<Store> stores_affected_by(const Node& statement);

/// Makes each replay of the variants from `first` to `last` begin with the stores that the statement affects.
/// `instrumented` gives a node's text with all of `wrappings`.
void add_reload(const Node& statement, int first, int last, const std::function<std::string(const Node&)>& instrumented,
                node::Wrappings& wrappings);

}  // namespace mbfl
