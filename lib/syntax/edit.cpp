#include "syntax/edit.hpp"

namespace mbfl {

std::string edited_text(const Node& node, std::span<const Edit> edits) {
  std::string text;
  std::uint32_t copied = node.begin;
  for (const Edit& edit : edits) {
    if (edit.begin < node.begin || edit.end > node.end) continue;
    text.append(node.text.substr(copied - node.begin, edit.begin - copied)).append(edit.text);
    copied = edit.end;
  }
  return text.append(node.text.substr(copied - node.begin));
}

const Node& node_around(const Node& root, std::span<const Edit> edits) {
  for (const Node* child : root.children) {
    if (child->begin <= edits.front().begin && edits.back().end <= child->end) return node_around(*child, edits);
  }
  return root;
}

}  // namespace mbfl
