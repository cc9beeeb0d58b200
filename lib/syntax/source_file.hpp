#pragma once

#include <deque>
#include <string>
#include <vector>

#include "syntax/node.hpp"
#include "syntax/scopes.hpp"
#include "value/text_file.hpp"

namespace mbfl {

/// One parsed file. Its nodes point into it, so it stays where it was made.
class SourceFile {
 public:
  /// Throws `Error` at a syntax error.
  SourceFile(std::string name, DecodedText content);
  SourceFile(const SourceFile&) = delete;
  SourceFile& operator=(const SourceFile&) = delete;
  ~SourceFile() = default;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::string_view text() const { return content_.text; }
  [[nodiscard]] Encoding encoding() const { return content_.encoding; }
  [[nodiscard]] const Node& root() const { return nodes_.front(); }
  /// Every node, indexed by `Node::id`.
  [[nodiscard]] const std::deque<Node>& nodes() const { return nodes_; }
  [[nodiscard]] const Scopes& scopes() const { return scopes_; }
  /// The statements that count as locations, indexed by `Node::statement_index`.
  [[nodiscard]] const std::vector<const Node*>& statements() const { return statements_; }

  [[nodiscard]] int line_of(std::size_t offset) const;
  /// Lines `first` to `last`, without the final line break.
  [[nodiscard]] std::string_view lines(int first, int last) const;

 private:
  std::string name_;
  DecodedText content_;
  std::vector<std::size_t> line_starts_;
  std::deque<Node> nodes_;
  Scopes scopes_;
  std::vector<const Node*> statements_;
};

}  // namespace mbfl
