#include "infer/detection.hpp"

#include <fmt/format.h>

#include <bitset>

#include "base/json.hpp"
#include "infer/grammar.hpp"

namespace mbfl::inference {
namespace {

/// The calls on which something is true.
using Truth = std::bitset<max_calls>;

/// A sample of the calls is enough to show which terms there are.
constexpr std::size_t calls_for_terms = 80;
/// A bound that the calls do not reach, or reach only once, is likely chance.
constexpr std::size_t fewest_touches = 2;
/// Each guard multiplies the implications to try.
constexpr std::size_t max_guards = 12;
/// By `Form`. Each assertion that is kept is checked at every call of every later run.
constexpr std::array<std::size_t, 4> max_kept = {24, 16, 24, 48};
/// What a guard adds to the size of an assertion. One about the state at entry is harder to read.
constexpr std::size_t guard_size = 3;
constexpr std::size_t old_guard_size = 4;
/// Bounds that hold for some of the calls are mostly chance, and types say little.
constexpr std::size_t weak_consequence_size = 6;

struct Fact {
  Assertion assertion;
  Truth truth;
};

/// `text`, negated as people would write it.
std::string negated(std::string text) {
  const auto equals = text.find(" === ");
  const bool is_simple = text.find_first_of("|&(") == std::string::npos;
  if (is_simple && equals != std::string::npos && equals < text.find('\'')) return text.replace(equals, 5, " !== ");
  return text.starts_with("old(") || text.starts_with("Array.") || text.starts_with("Number.") ? "!" + text
                                                                                               : "!(" + text + ")";
}

/// The same for facts about the same two operands, of which the strongest says it all.
std::string operands_of(std::string text) {
  for (const std::string_view relation : {" === ", " <= ", " >= ", " < ", " > "}) {
    const auto at = text.rfind(relation);
    if (at == std::string::npos) continue;
    if (text.find(" => ") != std::string::npos) return text.replace(at, relation.size(), " ");
    const auto [first, second] = std::minmax({text.substr(0, at), text.substr(at + relation.size())});
    return fmt::format("{} {}", first, second);
  }
  return text;
}

/// Drops an inequality where an equality of the same operands holds. A strict one may be chance, so the other stays.
void drop_weaker(std::vector<const Fact*>& facts) {
  constexpr std::string_view whole = "Number.isInteger";
  std::set<std::string> equal;
  for (const Fact* fact : facts) {
    std::string text = fact->assertion.text;
    if (fact->assertion.form == Form::equality) equal.insert(operands_of(text));
    const auto offset = std::min(text.rfind(" + "), text.rfind(" - "));
    if (fact->assertion.form == Form::equality && offset != std::string::npos)
      equal.insert(operands_of(text.substr(0, offset)));
    if (text.starts_with(whole)) equal.insert(text.replace(0, whole.size(), "Number.isFinite"));
  }
  std::erase_if(facts, [&](const Fact* fact) {
    return (fact->assertion.form == Form::inequality || fact->assertion.text.starts_with("Number.isFinite")) &&
           equal.contains(operands_of(fact->assertion.text));
  });
}

class Detector {
 public:
  Detector(std::vector<Fact> facts, std::size_t calls)
      : facts_(std::move(facts)), all_(Truth().set() >> (max_calls - calls)) {
    for (std::size_t i = 0; i < facts_.size(); ++i) index_.emplace(facts_[i].assertion.text, i);
  }

  [[nodiscard]] std::vector<Assertion> always_true() const {
    std::vector<const Fact*> holding;
    for (const Fact& fact : facts_) {
      if (fact.truth == all_ && is_tight(fact, all_)) holding.push_back(&fact);
    }
    drop_weaker(holding);
    std::vector<Assertion> assertions;
    for (const Fact* fact : holding) assertions.push_back(fact->assertion);
    return assertions;
  }

  /// `candidates` may serve as guards, as they stand or negated.
  std::vector<Assertion> implications(const std::vector<std::string>& candidates) {
    const std::vector<Fact> guards = guards_among(candidates);
    std::vector<const Fact*> facts;
    for (const Fact& fact : facts_) {
      const auto is_near = [&](const Fact& guard) {
        return (guard.truth & fact.truth).count() >= std::max(fewest_calls, guard.truth.count() / 2);
      };
      if (fact.truth != all_ && !fact.assertion.text.starts_with("old(") && std::ranges::any_of(guards, is_near))
        facts.push_back(&fact);
    }
    std::map<std::vector<std::size_t>, std::vector<const Fact*>> implied;
    std::map<std::size_t, std::vector<Truth>> known;
    derive_implications(guards.size(), facts.size(), [&](std::size_t fact, std::span<const std::size_t> chosen) {
      const Truth when = guards[chosen.front()].truth & guards[chosen.back()].truth;
      // A wider guard may yet be refuted, so what a call changes is also kept under each narrower one.
      const bool is_general_only =
          chosen.size() > 1 || facts[fact]->assertion.text.find(" === old(") == std::string::npos;
      const auto covers = [&](const Truth& other) { return (when & ~other).none(); };
      if (when.count() < fewest_calls * chosen.size() || !covers(facts[fact]->truth) || !is_tight(*facts[fact], when) ||
          (is_general_only && std::ranges::any_of(known[fact], covers)))
        return;
      known[fact].push_back(when);
      implied[{chosen.begin(), chosen.end()}].push_back(facts[fact]);
    });
    std::vector<Assertion> assertions;
    for (auto& [chosen, consequences] : implied) {
      drop_weaker(consequences);
      for (const Fact* fact : consequences) {
        Assertion assertion{fact->assertion.text, Form::implication, fact->assertion.size + penalty_for(*fact)};
        for (const std::size_t guard : chosen) {
          assertion.text = guards[guard].assertion.text + " || " + assertion.text;
          assertion.size +=
              guards[guard].assertion.text.find("old(") == std::string::npos ? guard_size : old_guard_size;
        }
        if (!is_idle(*fact, guards[chosen.front()])) assertions.push_back(std::move(assertion));
      }
    }
    return assertions;
  }

 private:
  /// A bound says something if values come up against it. Zero, a value's own past and its neighbour always count.
  [[nodiscard]] bool is_tight(const Fact& fact, const Truth& when) const {
    std::string text = fact.assertion.text;
    const auto holds = [&](std::string_view part) { return text.find(part) != std::string::npos; };
    const auto weak = std::min(text.rfind(" <= "), text.rfind(" >= "));
    const auto strict = std::min(text.rfind(" < "), text.rfind(" > "));
    if ((weak == std::string::npos && strict == std::string::npos) || holds("all[") || holds(") => !")) return true;
    if (weak == std::string::npos) {
      const std::string left = text.substr(0, strict);
      const std::string right = text.substr(strict + 3);
      if (right == "0" || right == "0)" || left == "old(" + right + ")" || right == "old(" + left + ")") return true;
      return (truth_of(right + " === " + left + " + 1") & when).count() >= fewest_touches;
    }
    return (when & ~truth_of(text.erase(weak + 2, 1))).count() >= fewest_touches;
  }

  [[nodiscard]] Truth truth_of(const std::string& text) const {
    const auto found = index_.find(text);
    return found != index_.end() ? facts_[found->second].truth : Truth();
  }

  static std::size_t penalty_for(const Fact& fact) {
    const std::string& text = fact.assertion.text;
    return fact.assertion.form == Form::inequality || text.starts_with("typeof") || text.starts_with("Number.")
               ? weak_consequence_size
               : 0;
  }

  /// Whether the guard and the fact only speak of the same value, so that one implies the other whatever the code does.
  static bool is_idle(const Fact& fact, const Fact& guard) {
    const std::string& text = fact.assertion.text;
    const bool is_test_of_result = text.starts_with("typeof result") || text.ends_with("(result)");
    const bool is_about_result = guard.assertion.text.find("result") != std::string::npos;
    const bool fixes_result =
        guard.assertion.text.starts_with("result !== ") && text.find("result") != std::string::npos;
    return negated(text) == guard.assertion.text || (is_about_result && is_test_of_result) || fixes_result;
  }

  /// Each has the text of its negation, as an implication spells it. Those that hold more often come first.
  [[nodiscard]] std::vector<Fact> guards_among(const std::vector<std::string>& candidates) const {
    std::vector<Fact> guards;
    for (const bool is_negated : {false, true}) {
      for (const std::string& text : candidates) {
        if (!index_.contains(text)) continue;
        const Truth truth = is_negated ? all_ & ~truth_of(text) : truth_of(text);
        if (guards.size() < max_guards && truth != all_ && truth.count() >= fewest_calls &&
            std::ranges::count(guards, truth, &Fact::truth) == 0)
          guards.push_back({{is_negated ? text : negated(text)}, truth});
      }
    }
    std::ranges::stable_sort(guards, std::greater(), [](const Fact& guard) { return guard.truth.count(); });
    return guards;
  }

  std::vector<Fact> facts_;
  Truth all_;
  std::map<std::string, std::size_t> index_;
};

std::vector<Assertion> simplest_of_each_form(std::vector<Assertion> assertions) {
  std::ranges::stable_sort(assertions, {}, &Assertion::size);
  std::array<std::size_t, max_kept.size()> kept{};
  std::erase_if(assertions, [&](const Assertion& assertion) {
    const auto form = static_cast<std::size_t>(assertion.form);
    return ++kept.at(form) > max_kept.at(form);
  });
  return assertions;
}

/// At exit, a fact about arguments that cannot change is a precondition.
bool speaks_of_the_call(const std::string& text, const Terms& terms) {
  const auto mentions = [&](const std::string& term) { return text.find(term) != std::string::npos; };
  return mentions("result") || mentions("old(") || text.find_first_of(".[") < text.find('\'') ||
         std::ranges::any_of(terms.changing, mentions);
}

bool follows_argument(std::string text, const Function& function) {
  if (text.ends_with(')')) text.pop_back();
  return std::ranges::any_of(function.parameters, [&](const std::string& name) {
    return std::ranges::any_of(std::array{" === ", ") + ", ") - "},
                               [&](const char* before) { return text.ends_with(before + name); });
  });
}

std::vector<Assertion> detect_at(const Function& function, const std::vector<Value>& calls, bool at_exit,
                                 node::Sieve& sieve) {
  const Terms terms = terms_of(function, calls, at_exit);
  std::vector<Assertion> candidates = derive_facts(terms);
  for (const std::string& condition : terms.conditions) candidates.push_back({condition});
  if (candidates.empty()) return {};
  Contract contract{function.name, function.parameters};
  for (const Assertion& candidate : candidates)
    (at_exit ? contract.postconditions : contract.preconditions).push_back(candidate.text);
  std::vector<std::string> truths = sieve.truths(contract_json(contract), function.calls);
  std::vector<Fact> facts;
  for (std::size_t i = 0; i < candidates.size(); ++i) facts.push_back({std::move(candidates[i]), Truth(truths.at(i))});

  Detector detector(std::move(facts), function.calls.size());
  std::vector<Assertion> assertions = detector.always_true();
  if (at_exit) {
    std::erase_if(assertions, [&](const Assertion& assertion) {
      const bool is_about_entry =
          assertion.text.starts_with("old(") ||
          (assertion.text.starts_with("Number.") && assertion.text.find("result") == std::string::npos &&
           assertion.text.find('.', 8) == std::string::npos);
      return is_about_entry || !speaks_of_the_call(assertion.text, terms);
    });
    std::vector<std::string> guards = terms.tests;
    std::erase_if(guards, [](const std::string& test) {
      return test.find("result") == std::string::npos || test.find("result.") != std::string::npos;
    });
    guards.insert(guards.end(), terms.conditions.begin(), terms.conditions.end());
    std::ranges::move(detector.implications(guards), std::back_inserter(assertions));
  }
  return simplest_of_each_form(std::move(assertions));
}

}  // namespace

std::vector<Assertion> detect(const Function& function, std::size_t index, node::Sieve& sieve) {
  std::vector<Value> calls;
  const std::size_t stride = (function.calls.size() + calls_for_terms - 1) / calls_for_terms;
  for (std::size_t i = 0; i < function.calls.size(); i += stride)
    calls.push_back(parse_json(function.calls[i], "call"));
  std::vector<Assertion> assertions;
  for (const bool at_exit : {false, true}) {
    for (Assertion& assertion : detect_at(function, calls, at_exit, sieve)) {
      assertion.follows_argument = at_exit && follows_argument(assertion.text, function);
      assertion.sites = {{index, at_exit, assertion.text}};
      assertions.push_back(std::move(assertion));
    }
  }
  return assertions;
}

}  // namespace mbfl::inference
