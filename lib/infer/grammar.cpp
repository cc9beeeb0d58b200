#include "infer/grammar.hpp"

#include <fmt/format.h>

#include "base/tokens.hpp"
#include "testbench/generated/inputs/grammar/fuzzer.hpp"

namespace mbfl::inference {
namespace {

/// The grammars yield more than can be evaluated, so enumeration stops here.
constexpr std::size_t max_facts = 5000;
constexpr std::size_t max_implications = 12'000;

using Texts = std::vector<std::string>;

/// Rules under construction. One with no alternative takes with it those that use it.
class Draft {
 public:
  void define_terms(const std::string& name, Texts texts) { rules_[name] = std::move(texts); }

  /// The rules that it uses must be defined by now.
  void add(const std::string& name, const std::string& alternative) {
    const auto spoils = [&](const auto& rule) {
      return rule.second.empty() && alternative.find(rule.first) != std::string::npos;
    };
    if (std::ranges::none_of(rules_, spoils)) rules_[name].push_back(alternative);
  }

  [[nodiscard]] std::optional<Rules> finish() {
    std::vector<Rules::Definition> used{{"<start>", std::exchange(rules_["<start>"], {})}};
    for (const auto& [name, alternatives] : rules_) {
      const auto uses = [&rule = name](const std::string& text) { return text.find(rule) != std::string::npos; };
      if (std::ranges::any_of(used.front().alternatives, uses)) used.push_back({name, alternatives});
    }
    return used.front().alternatives.empty() ? std::nullopt : std::optional(Rules(std::move(used), "assertions"));
  }

 private:
  std::map<std::string, Texts> rules_;
};

Texts each_as(std::string_view frame, const Texts& texts) {
  Texts framed;
  for (const std::string& text : texts) framed.push_back(fmt::format(fmt::runtime(frame), text));
  return framed;
}

void add_quantifiers(const Collection& collection, std::size_t number, Draft& draft) {
  const auto& [all, link, variable, numbers, strings, constants] = collection;
  const std::string fixed = fmt::format("<fixed{}>", number);
  draft.define_terms(fixed, constants);
  const auto add = [&, &list = all, &name = variable](std::string_view quantifier, const std::string& body) {
    draft.add("<start>", fmt::format("{}.{}(({}) => {})", list, quantifier, name, body));
  };
  for (const std::string& part : numbers) {
    const std::string element = variable + part;
    for (const char* other : {"<number>", "<constant>"})
      add("every", fmt::format("{} <comparison> {}", element, other));
    for (const std::string& other : {std::string("<number>"), fixed})
      add("some", fmt::format("{} === {}", element, other));
    add("every", element + " !== <number>");
    draft.add("<start>", fmt::format("<number> === {}.reduce((sum, {}) => sum + {}, 0)", all, variable, element));
    if (link.empty()) {
      draft.add("<start>",
                fmt::format("{0}.every(({1}, i, all) => !(<index> in all) || all[<index>]{2} <comparison> {1}{2})", all,
                            variable, part));
    } else {
      add("every", fmt::format("!{0}.{1} || {0}{2} <comparison> {0}.{1}{2}", variable, link, part));
    }
  }
  for (const std::string& part : strings) {
    add("some", variable + part + " === <string>");
    add("every", variable + part + " !== <string>");
  }
}

std::optional<Rules> grammar_of(const Terms& terms) {
  Draft draft;
  Texts numbers = terms.numbers;
  std::ranges::copy(each_as("old({})", terms.changing), std::back_inserter(numbers));
  draft.define_terms("<number>", numbers);
  draft.define_terms("<string>", terms.strings);
  draft.define_terms("<constant>", terms.constants);
  draft.define_terms("<test>", terms.tests);
  draft.define_terms("<index>", terms.indices);
  draft.define_terms("<comparison>", {"<=", ">=", "<", ">"});
  draft.define_terms("<relation>", {"===", "<=", "<"});
  draft.define_terms("<sign>", {"+", "-"});
  Texts kept = terms.steady;
  kept.insert(kept.end(), terms.changing.begin(), terms.changing.end());
  draft.define_terms("<kept>", each_as("{0} === old({0})", kept));
  draft.define_terms("<changed>", each_as("{0} === old({0})", terms.changing));
  for (const char* fact :
       {"<test>", "<kept>", "<changed> <sign> <number>", "<changed> <sign> <constant>", "<string> === <string>",
        "<number> === <constant>", "<number> <relation> <number>", "<number> <comparison> <constant>",
        "<number> === <number> + 1", "<number> === <number> + <number>", "<number> === <number> * <number>"})
    draft.add("<start>", fact);
  for (std::size_t i = 0; i < terms.collections.size(); ++i) add_quantifiers(terms.collections[i], i, draft);
  return draft.finish();
}

/// The same for derivations that only order the operands of `===`, `+` or `*` differently. Empty for one that says
/// nothing: it has a term twice, or two indices that are not the same.
Derivation essence_of(Derivation derivation, const Rules& rules, const std::string& text) {
  const auto rule_of = [&](int alternative) -> const std::string& {
    return rules.rules()[rules.alternatives()[alternative].rule].name;
  };
  const bool has_index = derivation.size() > 2 && rule_of(derivation[1]) == "<index>";
  if (has_index) return derivation[1] == derivation[2] ? derivation : Derivation();
  if (std::set(derivation.begin(), derivation.end()).size() < derivation.size()) return {};
  if (derivation.size() > 2 && !text.ends_with(" + 1") && text.find(" === ") != std::string::npos &&
      rule_of(derivation[1]) == rule_of(derivation.back())) {
    const bool is_formula = rule_of(derivation[2]) == "<number>";
    if (is_formula && derivation.size() == 4 && rule_of(derivation[3]) == "<number>")
      std::sort(derivation.begin() + 2, derivation.end());
    if (!is_formula) std::sort(derivation.begin() + 1, derivation.end());
  }
  return derivation;
}

/// Whether it looks in a collection for the collection's own first or last element.
bool finds_its_own(const std::string& text) {
  const auto some = text.find(".some(");
  if (some == std::string::npos) return false;
  const std::string owner = text.starts_with("reach(") ? text.substr(6, text.find(',') - 6) : text.substr(0, some);
  const std::string sought = text.substr(text.rfind(" === ") + 5);
  return sought.starts_with(owner + "[") || (sought.starts_with(owner + ".") && !sought.ends_with(".length)"));
}

Form form_of(const std::string& text) {
  if (text.find(" => ") != std::string::npos) return Form::quantified;
  return text.find(" <") != std::string::npos || text.find(" >") != std::string::npos ? Form::inequality
                                                                                      : Form::equality;
}

/// Its words, where a term that only repeats itself inside `old` counts once.
std::size_t size_of(const std::string& text) {
  std::set<std::string_view> words;
  for (bool is_in_string = false; const auto token : tokens_of(text)) {
    is_in_string = is_in_string != (token == "'");
    if (!is_in_string && token != " " && token != "(" && token != ")" && token != "old") words.insert(token);
  }
  return words.size();
}

Texts indices_below(std::size_t count) {
  Texts texts;
  while (texts.size() < count) texts.push_back(std::to_string(texts.size()));
  return texts;
}

}  // namespace

std::vector<Assertion> derive_facts(const Terms& terms) {
  std::vector<Assertion> facts;
  const std::optional<Rules> rules = grammar_of(terms);
  if (!rules) return facts;
  std::set<Derivation> essences{{}};
  std::set<std::string> texts;
  enumerate(*rules, max_facts, [&](const Derivation& derivation) {
    std::string text = rules->text_of(derivation);
    const bool adds_nothing = text.ends_with(" + 0") || text.ends_with(" - 0") || finds_its_own(text);
    if (!adds_nothing && essences.insert(essence_of(derivation, *rules, text)).second && texts.insert(text).second)
      facts.push_back({text, form_of(text), size_of(text)});
  });
  return facts;
}

void derive_implications(std::size_t guards, std::size_t facts,
                         const std::function<void(std::size_t fact, std::span<const std::size_t> guards)>& use) {
  if (guards == 0 || facts == 0) return;
  const Rules rules({{"<start>", {"<guard> implies <fact>", "<guard> and <guard> implies <fact>"}},
                     {"<guard>", indices_below(guards)},
                     {"<fact>", indices_below(facts)}},
                    "implications");
  enumerate(rules, max_implications, [&](const Derivation& derivation) {
    std::vector<std::size_t> chosen;
    for (const int alternative : std::span(derivation).subspan(1))
      chosen.push_back(alternative - rules.rules()[rules.alternatives()[alternative].rule].alternatives.front());
    if (chosen.size() == 2 || chosen[0] < chosen[1]) use(chosen.back(), std::span(chosen).first(chosen.size() - 1));
  });
}

}  // namespace mbfl::inference
