// Wrong text in a string or a template, and tables that lack an entry.
#include <fmt/format.h>

#include <array>

#include "base/tokens.hpp"
#include "base/unicode.hpp"
#include "mutate/operators.hpp"
#include "syntax/literal.hpp"

namespace mbfl {
namespace {

/// Whether it can stand between any quotes as it is.
bool needs_no_escape(std::string_view text) { return text.find_first_of("'\"`\\$\n\r") == std::string_view::npos; }

bool is_numeral(std::string_view text) {
  return !text.empty() && (text.front() != '0' || text.size() == 1) && std::ranges::all_of(text, is_digit);
}

/// The source spells out what is wrong in the output.
void corrected_text(const Node& node, Proposals& out) {
  // Text this short matches by chance.
  constexpr std::size_t trivial_length = 2;
  const bool is_text =
      node.is(Kind::template_text) || (node.is(Kind::string) && (node.is_operand() || node.role == Role::key));
  const bool is_key = node.is(Kind::property_name) && node.role == Role::key;
  for (const auto& [wrong, right] : out.ingredients().hints().corrections) {
    if (node.text == wrong && (is_key ? is_plain_name(right) : node.is(Kind::number) && is_numeral(right)))
      out.respell(node.text, right);
    const auto at = is_text && needs_no_escape(wrong + right) ? node.text.find(wrong) : std::string_view::npos;
    if (at != std::string_view::npos)
      out.respell(node.text, std::string(node.text).replace(at, wrong.size(), right),
                  wrong.size() > trivial_length ? 0 : rarer::clearly);
  }
}

void template_text(const Node& node, Proposals& out) {
  // Longer text is prose, with too many words to drop one by one.
  constexpr std::size_t longest_edited = 40;
  if (!node.is(Kind::template_literal) || !node.is_operand()) return;
  const auto respell = [&](std::size_t at, std::size_t length, std::string_view text, double cost) {
    out.respell(node.text, std::string(node.text).replace(at, length, text), cost);
  };
  for (const Node* part : node.children) {
    respell(part->begin - node.begin, part->text.size(), "", 0);
    if (!part->is(Kind::template_text)) respell(part->begin - node.begin, 0, " ", rarer::clearly);
    if (!part->is(Kind::template_text) || part->text.size() > longest_edited) continue;
    for (const std::string_view token : tokens_of(part->text))
      respell(offset_in(node.text, token), token.size(), "", rarer::by_half);
  }
}

void missing_entry(const Node& node, Proposals& out) {
  // Each value is tried with every key.
  constexpr std::size_t max_values = 8;
  if (!node.is(Kind::object, Kind::array) || node.children.size() < 2) return;
  const Node& last = *node.children.back();
  const auto append = [&](const std::string& entry, double cost) {
    out.propose({{last.end, last.end, ", " + entry}}, cost, fmt::format("adding the entry `{}`", entry));
  };
  std::vector<std::string> values;
  for (const auto& [wrong, right] :
       last.is(Kind::pair) ? out.ingredients().hints().corrections : std::vector<Correction>())
    values.push_back(last[Role::value].is(Kind::number) && is_numeral(right) ? right : string_literal(right));
  for (const Node* entry : node.children) {
    const Node* value = entry->is(Kind::pair)                 ? entry->find(Role::value)
                        : entry->is(Kind::shorthand_property) ? entry
                                                              : nullptr;
    const bool is_simple =
        value != nullptr && (value->is_literal() || value->is(Kind::identifier, Kind::shorthand_property));
    if (is_simple && values.size() < max_values && std::ranges::count(values, value->text) == 0)
      values.emplace_back(value->text);
  }
  for (const std::string& key : out.stock().keys) {
    if (last.is(Kind::string)) append(string_literal(key), 0);
    if (key == "__proto__" || out.shape_of(node).fields.contains(key)) continue;
    for (const std::string& value : values)
      append((is_plain_name(key) ? key : string_literal(key)) + ": " + value, rarer::somewhat);
  }
}

constexpr std::array text_table = {
    Operator{"correct-text", Tier::likely, 3.0, corrected_text},
    Operator{"template-text", Tier::likely, 3.0, template_text},
    Operator{"add-entry", Tier::wide, 3.5, missing_entry},
};

}  // namespace

Operators text_operators() { return text_table; }

}  // namespace mbfl
