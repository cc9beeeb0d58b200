#pragma once

#include <deque>
#include <string>
#include <vector>

#include "syntax/node.hpp"
#include "syntax/scopes.hpp"
#include "value/text_file.hpp"

namespace mbfl {

/// Where a file's numbers start, so that they go on from those of the file before it.
struct Numbering {
  std::uint32_t node = 0;
  int statement = 0;  ///< Negative for a file that has no locations, since it is not to be ranked.

  bool operator==(const Numbering&) const = default;
};

/// One parsed file. Its nodes point into it, so it stays where it was made.
class SourceFile {
 public:
  /// Throws `Error` at a syntax error. Given `outer`, the text is a fragment that stands there, and sees its names.
  SourceFile(std::string name, DecodedText content, Numbering first = {}, const Node* outer = nullptr);
  SourceFile(const SourceFile&) = delete;
  SourceFile& operator=(const SourceFile&) = delete;
  ~SourceFile() = default;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::string_view text() const { return content_.text; }
  [[nodiscard]] Encoding encoding() const { return content_.encoding; }
  [[nodiscard]] const Node& root() const { return nodes_.front(); }
  [[nodiscard]] Numbering first() const { return first_; }
  /// Every node, in source order.
  [[nodiscard]] const std::deque<Node>& nodes() const { return nodes_; }
  [[nodiscard]] const Scopes& scopes() const { return scopes_; }
  /// The statements that count as locations, in source order.
  [[nodiscard]] const std::vector<const Node*>& statements() const { return statements_; }

  [[nodiscard]] int line_of(std::size_t offset) const;
  /// From 1, in UTF-16 units, as editors count.
  [[nodiscard]] int column_of(std::size_t offset) const;
  /// The innermost location statement that spans the line, or null.
  [[nodiscard]] const Node* statement_at(int line) const;
  /// Lines `first` to `last`, without the final line break.
  [[nodiscard]] std::string_view lines(int first, int last) const;

 private:
  std::string name_;
  DecodedText content_;
  Numbering first_;
  std::vector<std::size_t> line_starts_;
  std::deque<Node> nodes_;
  Scopes scopes_;
  std::vector<const Node*> statements_;
};

/// How results name a file: relative to the working directory.
std::string display_name(const SourceFile& file);

/// Parses `text`, an edited copy of `original`. Throws `Error` at a syntax error.
inline SourceFile fragment_for(const Node& original, std::string text) {
  const Numbering unused{original.file->nodes().back().id + 1, -1};
  return {original.file->name(), {std::move(text)}, unused, original.parent};
}

}  // namespace mbfl
