#include "syntax/source_file.hpp"

#include <algorithm>

#include "syntax/parser.hpp"

namespace mbfl {
namespace {

/// The grammar ends statements only at a line feed, so a carriage return that stands alone becomes one.
DecodedText with_line_feeds(DecodedText content) {
  std::string& text = content.text;
  for (auto at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
    if (text[at + 1] == '\n') continue;
    text[at] = '\n';
    content.encoding = Encoding::other;
  }
  return content;
}

std::vector<std::size_t> line_starts_of(std::string_view text) {
  std::vector<std::size_t> starts{0};
  for (auto at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) starts.push_back(at + 1);
  return starts;
}

bool is_location(const Node& node) {
  if (node.kind < Kind::expression_statement || node.kind > Kind::other_statement) return false;
  const bool is_directive = node.is(Kind::expression_statement) && node.children.front()->is(Kind::string);
  if (is_directive && node.parent->is(Kind::program)) return false;
  return node.role != Role::initializer && !node.parent->is(Kind::labeled_statement);
}

}  // namespace

SourceFile::SourceFile(std::string name, DecodedText content)
    : name_(std::move(name)),
      content_(with_line_feeds(std::move(content))),
      line_starts_(line_starts_of(content_.text)),
      nodes_(parse_javascript(*this)),
      scopes_(nodes_) {
  for (Node& node : nodes_) {
    if (!is_location(node)) continue;
    node.statement_index = static_cast<int>(statements_.size());
    statements_.push_back(&node);
  }
}

int SourceFile::line_of(std::size_t offset) const {
  return static_cast<int>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

std::string_view SourceFile::lines(int first, int last) const {
  const std::size_t begin = line_starts_.at(first - 1);
  std::size_t end = last < std::ssize(line_starts_) ? line_starts_[last] - 1 : text().size();
  if (end > begin && text()[end - 1] == '\r') --end;
  return text().substr(begin, end - begin);
}

}  // namespace mbfl
