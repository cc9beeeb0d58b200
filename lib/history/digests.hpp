// Comparing code by what it says, whatever its layout, comments, quotes, braces, parentheses and types.
#pragma once

#include <unordered_map>

#include "syntax/node.hpp"

namespace mbfl::history {

using Nodes = std::vector<const Node*>;

/// Its children, but for empty statements and declarations of types.
Nodes parts_of(const Node& node);

/// Whether it is the body of an `if`, an `else` or a loop, where one statement needs no braces.
bool is_branch_body(const Node& node);

/// Of the words and operators in a stretch of a file.
std::uint64_t hash_of_text(const SourceFile& file, std::uint32_t begin, std::uint32_t end);

/// It remembers what it has worked out, so the nodes must outlive it.
class Digests {
 public:
  /// Of its kind and its own text, without its parts.
  std::uint64_t label_of(const Node& node);
  std::uint64_t hash_of(const Node& node);
  /// In nodes.
  std::size_t size_of(const Node& node) { return labels_in(node).size(); }
  /// From 0 to 1: the share of their nodes that both have.
  double similarity(const Node& one, const Node& other);

 private:
  /// Sorted.
  const std::vector<std::uint64_t>& labels_in(const Node& node);

  std::unordered_map<const Node*, std::uint64_t> labels_;
  std::unordered_map<const Node*, std::uint64_t> hashes_;
  std::unordered_map<const Node*, std::vector<std::uint64_t>> contents_;
};

}  // namespace mbfl::history
