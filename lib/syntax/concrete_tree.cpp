#include "syntax/concrete_tree.hpp"

#include <fmt/format.h>

#include <charconv>

#include "base/tokens.hpp"
#include "mbfl/error.hpp"

extern "C" {
const TSLanguage* mbfl_tree_sitter_javascript();
const TSLanguage* mbfl_tree_sitter_typescript();
const TSLanguage* mbfl_tree_sitter_tsx();
}

namespace mbfl {
namespace {

using Parser = std::unique_ptr<TSParser, decltype(&ts_parser_delete)>;

Parser parser_for(SourceLanguage language) {
  Parser parser(ts_parser_new(), ts_parser_delete);
  const TSLanguage* grammar = language == SourceLanguage::javascript   ? mbfl_tree_sitter_javascript()
                              : language == SourceLanguage::typescript ? mbfl_tree_sitter_typescript()
                                                                       : mbfl_tree_sitter_tsx();
  if (!ts_parser_set_language(parser.get(), grammar)) throw Error("this build's tree-sitter cannot load its grammars");
  return parser;
}

/// Follows a parse through its log. A tree does not show where parsing failed, since recovery also discards sound code.
struct Progress {
  std::string_view text;
  std::pair<std::size_t, std::size_t> farthest{};  ///< A row and a column.
  bool is_stuck = false;
  std::size_t given = 0;  ///< How much of the text the parser has had.

  static void hear(void* self, TSLogType type, const char* line) {
    auto& progress = *static_cast<Progress*>(self);
    if (type != TSLogTypeParse || progress.is_stuck) return;
    const std::string_view message = line;
    const auto number_after = [&](std::string_view label) {
      std::size_t number = 0;
      if (const auto at = message.find(label); at != std::string_view::npos)
        std::from_chars(message.data() + at + label.size(), message.data() + message.size(), number);
      return number;
    };
    progress.is_stuck = message.starts_with("resume version");
    if (message.starts_with("process version"))
      progress.farthest = std::max(progress.farthest, {number_after("row:"), number_after("col:")});
  }

  /// In small pieces, so that the text can end as soon as the parser is stuck. What it has had must stay: it asks
  /// again for a character that a piece cuts, and crashes if that is gone.
  static const char* read(void* self, std::uint32_t offset, TSPoint /*point*/, std::uint32_t* size) {
    constexpr std::size_t piece = 256;
    auto& progress = *static_cast<Progress*>(self);
    const std::string_view text = progress.is_stuck ? progress.text.substr(0, progress.given) : progress.text;
    const std::size_t start = std::min<std::size_t>(offset, text.size());
    const std::string_view rest = text.substr(start, piece);
    progress.given = std::max(progress.given, start + rest.size());
    *size = static_cast<std::uint32_t>(rest.size());
    return rest.data();
  }
};

/// The innermost node that is wrong or missing, going down the first branch that has one.
TSNode first_wrong_node(TSNode node) {
  for (std::uint32_t i = 0; i < ts_node_child_count(node);) {
    const TSNode child = ts_node_child(node, i++);
    if (!ts_node_has_error(child)) continue;
    node = child;
    i = 0;
  }
  return node;
}

}  // namespace

ConcreteTree parse_concrete(std::string_view text, SourceLanguage language) {
  const auto size = static_cast<std::uint32_t>(text.size());
  return {ts_parser_parse_string(parser_for(language).get(), nullptr, text.data(), size), ts_tree_delete};
}

std::optional<std::size_t> accepted_length(std::string_view text, SourceLanguage language) {
  Progress progress{text};
  const Parser parser = parser_for(language);
  ts_parser_set_logger(parser.get(), {&progress, Progress::hear});
  TSInput input{};
  input.payload = &progress;
  input.read = Progress::read;
  ts_tree_delete(ts_parser_parse(parser.get(), nullptr, input));
  if (!progress.is_stuck) return std::nullopt;
  std::size_t line_start = 0;
  for (std::size_t row = 0; row < progress.farthest.first; ++row) line_start = text.find('\n', line_start) + 1;
  return std::min(line_start + progress.farthest.second, text.size());
}

SyntaxError first_error_in(const ConcreteTree& tree, std::string_view text) {
  TSNode error = first_wrong_node(ts_tree_root_node(tree.get()));
  if (ts_node_is_missing(error))
    return {ts_node_start_byte(error), fmt::format("syntax error: missing `{}`", ts_node_type(error))};
  // An error of many lines is sound code that the parser gave up on at its end.
  const bool long_error = ts_node_end_point(error).row > ts_node_start_point(error).row + 1;
  if (long_error && ts_node_child_count(error) > 0) error = ts_node_child(error, ts_node_child_count(error) - 1);
  return {ts_node_start_byte(error), "syntax error near " + quoted_code(text.substr(ts_node_start_byte(error)))};
}

std::string quoted_code(std::string_view code) {
  constexpr std::size_t max_quoted_characters = 40;
  std::string quoted = "`";
  // A null character would end the message.
  for (const char byte : fmt::format("{:.{}}", before_line_break(code), max_quoted_characters))
    quoted += byte == '\0' ? "\\u0000" : std::string(1, byte);
  return quoted + "`";
}

}  // namespace mbfl
