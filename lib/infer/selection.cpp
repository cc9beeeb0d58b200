#include "infer/selection.hpp"

namespace mbfl::inference {
namespace {

/// A reader most wants to know what a call changes, and what becomes of its arguments.
constexpr double precondition_interest = 0.25;
constexpr double change_interest = 2;
constexpr double argument_interest = 4;
/// Large, so that brevity decides only between assertions of like worth.
constexpr double base_assertion_size = 16;

/// What a function has done with a collection cannot be read off any simpler fact, whatever the mutants say.
bool is_of_same_sort(const Assertion& a, const Assertion& b) {
  return a.sites.front().at_exit == b.sites.front().at_exit &&
         (a.form == Form::quantified) == (b.form == Form::quantified);
}

double interest_of(const Assertion& assertion) {
  const bool is_precondition = !assertion.sites.front().at_exit && assertion.record < 0;
  const bool tells_change = assertion.text.find(" === old(") != std::string::npos;
  return (is_precondition ? precondition_interest : 1) * (tells_change ? change_interest : 1) *
         (assertion.follows_argument ? argument_interest : 1) /
         (base_assertion_size + static_cast<double>(assertion.size));
}

std::vector<Assertion> best_among(std::vector<Assertion> rivals, std::size_t count) {
  std::ranges::stable_sort(rivals, {}, &Assertion::size);
  std::vector<Assertion> distinct;
  for (Assertion& rival : rivals) {
    const auto is_twin = [&](const Assertion& kept) {
      return kept.rejected == rival.rejected && is_of_same_sort(kept, rival);
    };
    if (std::ranges::none_of(distinct, is_twin)) distinct.push_back(std::move(rival));
  }
  // A mutant is worth less with each chosen assertion that rejects it.
  std::map<std::size_t, int> times_rejected;
  const auto worth = [&](const Assertion& assertion) {
    double sum = 0;
    for (const std::size_t mutant : assertion.rejected) sum += 1.0 / (1 + times_rejected[mutant]);
    return sum * interest_of(assertion);
  };
  std::vector<Assertion> chosen;
  while (chosen.size() < count && !distinct.empty()) {
    const auto best = std::ranges::max_element(distinct, {}, worth);
    for (const std::size_t mutant : best->rejected) ++times_rejected[mutant];
    chosen.push_back(std::move(*best));
    distinct.erase(best);
  }
  std::ranges::stable_sort(chosen, std::greater(),
                           [](const Assertion& assertion) { return assertion.rejected.size(); });
  return chosen;
}

}  // namespace

std::vector<Assertion> select_assertions(std::vector<Assertion> assertions, std::size_t count) {
  std::set<std::string> invariants;
  for (const Assertion& assertion : assertions) {
    if (assertion.record >= 0 && !assertion.rejected.empty()) invariants.insert(assertion.text);
  }
  std::map<std::pair<int, std::size_t>, std::vector<Assertion>> by_owner;
  for (Assertion& assertion : assertions) {
    const Site& site = assertion.sites.front();
    const bool repeats_invariant = assertion.record < 0 && !site.at_exit && invariants.contains(assertion.text);
    if (!assertion.rejected.empty() && !repeats_invariant)
      by_owner[{assertion.record, assertion.record < 0 ? site.function : 0}].push_back(std::move(assertion));
  }
  std::vector<Assertion> selected;
  for (auto& [owner, rivals] : by_owner)
    std::ranges::move(best_among(std::move(rivals), count), std::back_inserter(selected));
  return selected;
}

}  // namespace mbfl::inference
