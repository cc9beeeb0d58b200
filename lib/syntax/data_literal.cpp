#include "syntax/data_literal.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/json.hpp"
#include "base/number.hpp"
#include "base/unicode.hpp"
#include "syntax/concrete_tree.hpp"
#include "syntax/lexer.hpp"
#include "syntax/literal.hpp"
#include "syntax/respelling.hpp"
#include "syntax/source_file.hpp"

namespace mbfl {
namespace {

/// In bytes. Nobody types more, and the grammar is slow to find an error in it.
constexpr std::size_t max_typed_size = 200'000;

bool is_open_string(std::string_view lexeme) {
  return lexeme.find_first_of("'\"`") == 0 && (lexeme.size() == 1 || lexeme.back() != lexeme.front());
}

bool is_legacy_octal(std::string_view literal) {
  const auto is_digit_at = [&](std::size_t at) { return at < literal.size() && is_digit(literal[at]); };
  for (auto at = literal.find('\\'); at != std::string_view::npos; at = literal.find('\\', at + 2)) {
    if (is_digit_at(at + 1) && (literal[at + 1] != '0' || is_digit_at(at + 2))) return true;
  }
  return literal.starts_with('0') && is_digit_at(1);
}

class LiteralReader {
 public:
  /// In parentheses, a brace opens no block.
  LiteralReader(std::string_view text, const std::string& name)
      : text_(text), name_(name), code_(fmt::format("({}\n)", text)) {
    // The grammar ends a comment only at a line feed.
    for (auto at = code_.find('\r'); at != std::string::npos; at = code_.find('\r', at + 1))
      code_[at] = code_[at + 1] == '\n' ? '\r' : '\n';
  }

  [[nodiscard]] Value read() const {
    require_sound_syntax();
    const SourceFile file(name_, {code_}, {});
    const Node* whole = file.root().children.front()->children.front();
    if (file.root().children.size() > 1 || !whole->is(Kind::parenthesized)) refuse(0, "expected one value");
    walk(*whole, [&](const Node& node) {
      if (node.is(Kind::number, Kind::string, Kind::template_literal) && is_legacy_octal(node.text))
        refuse(node.begin, "an octal number or escape, which strict code forbids");
    });
    return data_in(*whole);
  }

 private:
  [[noreturn]] void refuse(std::size_t offset_in_code, std::string_view cause) const {
    const std::string_view before = text_.substr(0, std::max<std::size_t>(offset_in_code, 1) - 1);
    const std::size_t column = characters_of(before.substr(before.find_last_of("\r\n") + 1)).size() + 1;
    throw Error(name_, line_at(text_, before.size()),
                fmt::format("broken JSON or JavaScript at column {}: {}", column, cause));
  }

  void require_sound_syntax() const {
    const Pieces lexemes = lexemes_of(code_);
    const std::string shown = respell_ambiguous_forms(code_, {});
    if (has_error(parse_concrete(shown, SourceLanguage::javascript))) {
      const std::size_t accepted = accepted_length(shown, SourceLanguage::javascript).value_or(code_.size());
      const auto end_of = [&](std::string_view lexeme) { return offset_in(code_, lexeme) + lexeme.size(); };
      const auto refused = std::ranges::upper_bound(lexemes, accepted, {}, end_of);
      const auto open = std::ranges::find_if(lexemes, is_open_string);
      if (open != lexemes.end() && open <= refused) refuse(offset_in(code_, *open), "this string is not closed");
      if (refused == lexemes.end() || offset_in(code_, *refused) > text_.size())
        refuse(text_.find_last_not_of(" \t\r\n") + 2, "it ends too early");
      refuse(offset_in(code_, *refused), "unexpected " + quoted_code(*refused));
    }
    // The tree does not show the holes of an array.
    const auto hole = std::ranges::adjacent_find(
        lexemes, [](std::string_view a, std::string_view b) { return is_among(a, "[ { ,") && b == ","; });
    if (hole != lexemes.end()) refuse(offset_in(code_, hole[1]), "a value is missing before this comma");
  }

  [[nodiscard]] std::string key_in(const Node& key) const {
    const bool is_plain =
        key.is(Kind::number) ? !std::isnan(number_value(key)) : key.text.find('\\') == std::string_view::npos;
    if (key.is(Kind::computed_key) || !(is_plain || key.is(Kind::string)))
      refuse(key.begin, "a key must be written out");
    return key.is(Kind::string)   ? string_value(key)
           : key.is(Kind::number) ? number_text(number_value(key))
                                  : std::string(key.text);
  }

  [[nodiscard]] Value object_in(const Node& node) const {
    Value object = Value::object();
    for (const Node* pair : node.children) {
      if (!pair->is(Kind::pair)) refuse(pair->begin, "expected a key, a colon and a value");
      object.set(key_in((*pair)[Role::key]), data_in((*pair)[Role::value]));
    }
    for (auto i = std::ssize(object.items) - 1; i >= 0; --i) {
      if (object.items[i].type == Type::undefined) object.erase(i);
    }
    return object;
  }

  [[nodiscard]] Value data_in(const Node& wrapped) const {
    const Node& node = wrapped.bare();
    if (node.is(Kind::object)) return object_in(node);
    if (node.is(Kind::array)) {
      Value array = Value::array();
      for (const Node* element : node.children) array.items.push_back(data_in(*element));
      return array;
    }
    if (node.is(Kind::undefined)) return {};
    if (node.is(Kind::null)) return Value::null();
    if (node.is(Kind::boolean)) return Value::boolean(node.text == "true");
    if (node.is(Kind::string) || (node.is(Kind::template_literal) && node.text.find("${") == std::string_view::npos))
      return Value::string(string_value(node));
    const bool has_sign = node.is(Kind::unary) && node.has_op({"-", "+"});
    const Node& digits = has_sign ? node.children.front()->bare() : node;
    if (is_among(digits.text, "NaN Infinity")) return Value::null();
    if (digits.is(Kind::number) && !std::isnan(number_value(digits)))
      return Value::from_number(node.op == "-" ? -number_value(digits) : number_value(digits));
    refuse(node.begin, node.is(Kind::identifier)
                           ? quoted_code(node.text) + " needs quotes, if it is a string; a shell may have taken them"
                       : node.is(Kind::sequence) ? "several values need [ ] around them"
                                                 : quoted_code(node.text) + " is no data that JSON can hold");
  }

  std::string_view text_;
  const std::string& name_;
  std::string code_;
};

}  // namespace

Value parse_data(std::string_view text, const std::string& name) {
  try {
    return parse_json(text, name);
  } catch (const BrokenJson&) {
    if (text.size() > max_typed_size) throw;
  }
  const Value data = LiteralReader(text, name).read();
  return parse_json(to_json(Value::array({data})), name).items.front();
}

}  // namespace mbfl
