// Which expressions the Node.js engine takes into a schema, and which of them may share a run.
#pragma once

#include <span>

#include "instrument/schema.hpp"

namespace mbfl::node {

/// Whether `expression` can stand in an arrow function at `site` just as it is, with no instrumenting. It errs towards
/// no. It scans the text, as there are too many mutants to parse each.
bool needs_no_rewriting(std::string_view expression, const Node& site);

/// `variants` in the groups that begin a run together. Without a schema, each is alone.
std::vector<std::vector<int>> first_groups(std::span<const int> variants, const Schema* schema);

}  // namespace mbfl::node
