// The method is binary reduction (Kalhauge and Palsberg, FSE 2019): the shortest prefix of a list that passes ends with
// a necessary unit. Unlike ddmin it gains from a good order, and tries only sets whose dependencies hold.
#include "search/delta_debugging.hpp"

#include <utility>

namespace mbfl {
namespace {

using history::Change;
using history::ChangeSet;
using Units = std::vector<ChangeSet>;

/// With no more, trying them all takes no longer than guessing.
constexpr std::size_t max_units_without_guesses = 3;
constexpr std::size_t max_tried_guesses = 6;
constexpr std::size_t growth_of_prefixes = 3;
/// Each starts the tests again. A change of more pieces than this finds is no help to a reader.
constexpr std::size_t max_undo_trials = 40;

ChangeSet joined(ChangeSet changes, std::span<const ChangeSet> units) {
  for (const ChangeSet& unit : units) changes.insert(unit.begin(), unit.end());
  return changes;
}

class BinaryReduction {
 public:
  BinaryReduction(const history::Delta& delta, const UndoTrials& trials) : delta_(delta), trials_(trials) {}

  /// Empty if they do not pass all together.
  ChangeSet reduce(Units units) {
    if (units.size() > max_units_without_guesses && may_go_on() && !is_known_to_pass(joined({}, units)) &&
        !std::exchange(has_guessed_, true)) {
      Units guesses = trials_.guesses();
      const ChangeSet all = joined({}, units);
      std::erase_if(guesses, [&](const ChangeSet& guess) { return !std::ranges::includes(all, guess); });
      for (std::size_t i = 0; i < std::min(guesses.size(), max_tried_guesses); i += versions_in_a_round) {
        if (const auto guess = passing_among({guesses.begin() + static_cast<std::ptrdiff_t>(i), guesses.end()}))
          return *guess;
      }
    }
    if (const auto single = passing_among(units)) return *single;
    Units necessary;
    for (;;) {
      const std::optional<std::size_t> length = shortest_prefix(joined({}, necessary), units);
      if (!length) return {};
      if (!may_go_on()) return joined(joined({}, necessary), std::span(units).first(*length));
      necessary.push_back(units[*length - 1]);
      units.resize(*length - 1);
      // An earlier unit may have seemed necessary only because another does not run without it.
      if (const auto least = passing_among({necessary.back(), joined({}, necessary)}))
        return *least == necessary.back() ? *least : without_needless(std::move(necessary));
    }
  }

  /// Of the first few alone.
  std::optional<ChangeSet> passing_among(Units sets) {
    sets.resize(std::min(sets.size(), versions_in_a_round));
    const std::size_t first = first_passing(sets);
    return first < sets.size() ? std::optional(sets[first]) : std::nullopt;
  }

 private:
  /// The units must pass together, and fail without the last.
  ChangeSet without_needless(Units units) {
    for (std::size_t i = 0; i + 1 < units.size() && units.size() > 2; ++i) {
      Units rest = units;
      rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(i));
      if (passing_among({joined({}, rest)})) return without_needless(std::move(rest));
    }
    return joined({}, units);
  }

  [[nodiscard]] bool may_go_on() const { return results_.size() < max_undo_trials && trials_.has_time(); }

  [[nodiscard]] bool is_known_to_pass(const ChangeSet& changes) const {
    const auto found = results_.find(delta_.closure_of(changes));
    return found != results_.end() && found->second;
  }

  /// The size of the list if none does.
  std::size_t first_passing(const Units& sets) {
    Units untried;
    for (const ChangeSet& set : sets) {
      if (is_known_to_pass(set)) break;
      ChangeSet closure = delta_.closure_of(set);
      if (!results_.contains(closure) && std::ranges::count(untried, closure) == 0)
        untried.push_back(std::move(closure));
    }
    if (!untried.empty() && may_go_on()) {
      const std::vector<bool> passes = trials_.passes(untried);
      for (std::size_t i = 0; i < untried.size(); ++i) results_[untried[i]] = passes[i];
    }
    return std::ranges::find_if(sets, std::bind_front(&BinaryReduction::is_known_to_pass, this)) - sets.begin();
  }

  /// How many of the first units it takes besides `necessary`, which alone fails. Nothing if all are not enough.
  std::optional<std::size_t> shortest_prefix(const ChangeSet& necessary, const Units& units) {
    const auto prefix = [&](std::size_t length) { return joined(necessary, std::span(units).first(length)); };
    std::size_t failing = necessary.empty() && units.size() > 1 ? 1 : 0;
    std::optional<std::size_t> passing;
    if (is_known_to_pass(prefix(units.size()))) passing = units.size();
    while (failing < units.size() && passing != failing + 1 && may_go_on()) {
      const std::size_t near = (failing + 1) * growth_of_prefixes;
      // Prefixes grow until one passes, and then the rest is cut in three.
      const std::array lengths =
          passing ? thirds_between(failing, *passing)
                  : std::array{std::min(near, units.size()), std::min(near * growth_of_prefixes, units.size())};
      const std::size_t first = first_passing({prefix(lengths[0]), prefix(lengths[1])});
      if (first < lengths.size()) passing = lengths.at(first);
      if (first > 0) failing = lengths.at(first - 1);
    }
    return passing;
  }

  const history::Delta& delta_;
  const UndoTrials& trials_;
  bool has_guessed_ = false;
  std::map<ChangeSet, bool> results_;
};

/// The levels, from coarse to fine.
enum class Grain { function, hunk, statement, change };

/// The outermost function around a change, but for one that wraps most of its file. Null if there is none.
const Node* function_around(const Change& change) {
  const Node* outermost = nullptr;
  for (const Node* node = change.difference ? change.difference->place : nullptr; node != nullptr;
       node = node->parent) {
    if (node->is_function() && 2 * node->text.size() < node->file->text().size()) outermost = node;
  }
  return outermost;
}

/// In the order in which the first change of each comes.
Units units_of(const std::vector<std::size_t>& changes, Grain grain, const history::Delta& delta) {
  using Key = std::pair<const Node*, std::size_t>;
  const auto key_of = [&](std::size_t i) {
    const Change& change = delta.changes()[i];
    const Node* function = grain == Grain::function && !change.is_renaming ? function_around(change) : nullptr;
    if (function != nullptr) return Key(function, change.is_in_moved_code ? 1 : 0);
    if (grain <= Grain::hunk) return Key(nullptr, change.hunk);
    return grain == Grain::statement && !change.statements.empty() ? Key(change.statements.front(), 0)
                                                                   : Key(nullptr, i);
  };
  Units units;
  std::map<Key, std::size_t> index_of;
  for (const std::size_t change : changes) {
    const auto [entry, is_new] = index_of.emplace(key_of(change), units.size());
    (is_new ? units.emplace_back() : units[entry->second]).insert(change);
  }
  return units;
}

}  // namespace

ChangeSet least_undo(const history::Delta& delta, const std::vector<std::size_t>& suspects, const UndoTrials& trials) {
  BinaryReduction reduction(delta, trials);
  // One hunk is most often enough, and among the likeliest.
  ChangeSet least = reduction.passing_among(units_of(suspects, Grain::hunk, delta))
                        .value_or(ChangeSet(suspects.begin(), suspects.end()));
  for (const Grain grain : {Grain::function, Grain::hunk, Grain::statement, Grain::change}) {
    std::vector<std::size_t> left = suspects;
    std::erase_if(left, [&](std::size_t change) { return !least.contains(change); });
    least = reduction.reduce(units_of(left, grain, delta));
  }
  return least;
}

}  // namespace mbfl
