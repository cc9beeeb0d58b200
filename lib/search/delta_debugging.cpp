// The method is binary reduction (Kalhauge and Palsberg, FSE 2019): the shortest prefix of a list that passes ends with
// a necessary unit. Unlike ddmin it gains from a good order, and tries only sets whose dependencies hold.
#include "search/delta_debugging.hpp"

namespace mbfl {
namespace {

using history::Change;
using history::ChangeSet;
using Units = std::vector<ChangeSet>;

/// One change is most often enough, and among the likeliest, so these are first tried alone.
constexpr std::size_t units_tried_alone = 2;
constexpr std::size_t growth_of_prefixes = 3;
/// Each starts the tests again. A change of more pieces than this finds is no help to a reader.
constexpr std::size_t max_undo_trials = 48;

ChangeSet joined(ChangeSet changes, std::span<const ChangeSet> units) {
  for (const ChangeSet& unit : units) changes.insert(unit.begin(), unit.end());
  return changes;
}

class BinaryReduction {
 public:
  BinaryReduction(const history::Delta& delta, const UndoTrial& trial, const std::function<bool()>& has_time)
      : delta_(delta), trial_(trial), has_time_(has_time) {}

  /// Empty if they do not pass all together.
  ChangeSet reduce(Units units) {
    const Units alone(units.begin(), units.begin() + std::min(units.size(), units_tried_alone));
    if (const std::size_t first = first_passing(alone); first < alone.size()) return alone[first];
    ChangeSet necessary;
    for (;;) {
      const std::optional<std::size_t> length = shortest_prefix(necessary, units);
      if (!length) return {};
      if (*length == 0 || !may_go_on()) return joined(necessary, std::span(units).first(*length));
      const ChangeSet last = units[*length - 1];
      units.resize(*length - 1);
      necessary.insert(last.begin(), last.end());
      // An earlier unit may have seemed necessary only because another does not run without it.
      const Units guesses{last, necessary};
      if (const std::size_t first = first_passing(guesses); first < guesses.size()) return guesses[first];
    }
  }

 private:
  [[nodiscard]] bool may_go_on() const { return results_.size() < max_undo_trials && has_time_(); }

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
      if (!results_.contains(closure) && std::ranges::count(untried, closure) == 0) untried.push_back(std::move(closure));
    }
    if (!untried.empty() && may_go_on()) {
      const std::vector<bool> passes = trial_(untried);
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
  const UndoTrial& trial_;
  const std::function<bool()>& has_time_;
  std::map<ChangeSet, bool> results_;
};

/// In the order in which the first change of each comes.
template <typename Key>
Units units_by(const std::vector<std::size_t>& changes, const Key& key_of) {
  Units units;
  std::map<decltype(key_of(0)), std::size_t> index_of;
  for (const std::size_t change : changes) {
    const auto [entry, is_new] = index_of.emplace(key_of(change), units.size());
    (is_new ? units.emplace_back() : units[entry->second]).insert(change);
  }
  return units;
}

}  // namespace

ChangeSet least_undo(const history::Delta& delta, const std::vector<std::size_t>& suspects, const UndoTrial& trial,
                     const std::function<bool()>& has_time) {
  using Key = std::pair<std::size_t, std::size_t>;
  const auto by_hunk = [&](std::size_t i) { return Key(delta.changes()[i].hunk, 0); };
  const auto by_statement = [&](std::size_t i) {
    const Change& change = delta.changes()[i];
    return change.statements.empty() ? Key(i, 0) : Key(change.statements.front()->statement_index, 1);
  };
  const auto by_change = [](std::size_t i) { return Key(i, 0); };
  BinaryReduction reduction(delta, trial, has_time);
  ChangeSet least;
  std::vector<std::size_t> left = suspects;
  for (const std::function<Key(std::size_t)>& key_of :
       std::initializer_list<std::function<Key(std::size_t)>>{by_hunk, by_statement, by_change}) {
    least = reduction.reduce(units_by(left, key_of));
    std::erase_if(left, [&](std::size_t change) { return !least.contains(change); });
  }
  return least;
}

}  // namespace mbfl
