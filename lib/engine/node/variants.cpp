#include "engine/node/variants.hpp"

#include <map>

#include "base/tokens.hpp"
#include "base/unicode.hpp"
#include "instrument/effects.hpp"
#include "syntax/source_file.hpp"

namespace mbfl::node {
namespace {

constexpr std::string_view words_to_rewrite = "as await class function import satisfies super yield";

/// An arrow, a method, a comment, or TypeScript's `!` after a value.
bool has_symbol_to_rewrite(std::string_view text) {
  for (std::size_t at = 1; at < text.size(); ++at) {
    const std::string_view pair = text.substr(at - 1, 2);
    const bool follows_value = is_word_byte(pair[0]) || pair[0] == ')' || pair[0] == ']';
    if (pair == "=>" || pair == "//" || (pair[1] == '!' && follows_value && !text.substr(at).starts_with("!=")))
      return true;
  }
  return text.find(") {") != std::string_view::npos || text.find("){") != std::string_view::npos;
}

}  // namespace

bool needs_no_rewriting(std::string_view expression, const Node& site) {
  if (site.file->without_types().substr(site.begin, site.text.size()) != site.text) return false;
  for (std::size_t at = 0; at < expression.size(); ++at) {
    const std::size_t start = at;
    while (at < expression.size() && is_word_byte(expression[at])) ++at;
    if (at == start) continue;
    const std::string_view word = expression.substr(start, at - start);
    if (is_among(word, words_to_rewrite) || is_engine_error(word)) return false;
    const Binding* binding = site.file->scopes().resolve(word, site);
    if (binding != nullptr && binding->form == Binding::Form::imported) return false;
  }
  return !has_symbol_to_rewrite(expression);
}

std::vector<std::vector<int>> first_groups(std::span<const int> variants, const Schema* schema) {
  std::vector<std::vector<int>> groups;
  std::map<const Site*, std::size_t> group_of;
  for (const int variant : variants) {
    const Site* site = schema != nullptr ? &site_of(variant, *schema) : nullptr;
    const bool is_alone = site == nullptr || may_have_effects(site->variants[variant - site->first]);
    const std::size_t group = is_alone ? groups.size() : group_of.emplace(site, groups.size()).first->second;
    (group == groups.size() ? groups.emplace_back() : groups[group]).push_back(variant);
  }
  return groups;
}

}  // namespace mbfl::node
