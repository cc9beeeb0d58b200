#pragma once

#include <algorithm>
#include <string>

#include "syntax/node.hpp"

namespace mbfl {

/// Writes a tree out again with some nodes changed, keeping every line where it was.
class Rewriter {
 public:
  Rewriter() = default;
  Rewriter(const Rewriter&) = delete;
  Rewriter& operator=(const Rewriter&) = delete;
  virtual ~Rewriter() = default;

 protected:
  virtual void emit(const Node& node) = 0;

  /// A part of `node`'s text, as it is to be copied.
  [[nodiscard]] virtual std::string_view text_of(const Node& node, std::size_t from, std::size_t to) const {
    return node.text.substr(from - node.begin, to - from);
  }

  /// For the text that stands before one of `node`'s children.
  virtual void copy_gap(const Node& node, std::size_t from, std::size_t to) { out_ += text_of(node, from, to); }

  /// Copies a part of `node`'s text, emitting the children in it.
  void copy(const Node& node, std::size_t from, std::size_t to) {
    if (from > to) return;
    for (const Node* child : node.children) {
      if (child->begin < from || child->end > to) continue;
      copy_gap(node, from, child->begin);
      emit(*child);
      from = child->end;
    }
    out_ += text_of(node, from, to);
  }

  /// Drops a part of `node`'s text but for its line breaks.
  void skip(const Node& node, std::size_t from, std::size_t to) {
    out_.append(std::ranges::count(node.text.substr(from - node.begin, to - from), '\n'), '\n');
  }

  std::string out_;
};

}  // namespace mbfl
