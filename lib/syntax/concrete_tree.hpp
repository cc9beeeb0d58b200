// tree-sitter's own tree, and what it says of errors.
#pragma once

#include <tree_sitter/api.h>

#include <memory>
#include <optional>
#include <string>

#include "syntax/language.hpp"

namespace mbfl {

using ConcreteTree = std::unique_ptr<TSTree, decltype(&ts_tree_delete)>;

ConcreteTree parse_concrete(std::string_view text, SourceLanguage language);

inline bool has_error(const ConcreteTree& tree) { return ts_node_has_error(ts_tree_root_node(tree.get())); }

/// How much of the text the grammar accepts before it first has no way on. Nothing if it accepts all.
std::optional<std::size_t> accepted_length(std::string_view text, SourceLanguage language);

struct SyntaxError {
  std::size_t offset = 0;
  std::string message;
};

/// For a tree of `text` that has one.
SyntaxError first_error_in(const ConcreteTree& tree, std::string_view text);

inline std::string_view type_of(TSNode node) { return ts_node_is_null(node) ? "" : ts_node_type(node); }

/// A null node if there is none.
inline TSNode child_named(TSNode node, std::string_view field) {
  return ts_node_child_by_field_name(node, field.data(), field.size());
}

/// The start of the first line of `code`, in backticks, for a message.
std::string quoted_code(std::string_view code);

}  // namespace mbfl
