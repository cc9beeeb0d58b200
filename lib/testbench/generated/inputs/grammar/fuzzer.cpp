#include "testbench/generated/inputs/grammar/fuzzer.hpp"

#include <algorithm>
#include <deque>
#include <queue>
#include <utility>

namespace mbfl {
namespace {

/// Each class has twice the room of the last, so that both small and large derivations are common.
constexpr std::size_t size_classes = 6;
constexpr std::size_t min_room = 4;
/// New subtrees bring new constructs, and borrowed ones bring names and values that already work.
constexpr double chance_to_derive_anew = 0.6;
constexpr double chance_to_use_donor = 0.5;
/// Few changes keep a child near its parent.
constexpr double chance_to_splice_again = 0.45;

using Choose = std::function<int(int rule)>;

/// Expands the leftmost open rule by what `choose` gives for it.
Derivation expand(const Rules& rules, int rule, const Choose& choose) {
  Derivation derivation;
  for (std::vector<int> open{rule}; !open.empty();) {
    const auto& children = rules.alternatives()[derivation.emplace_back(choose(open.back()))].children;
    open.pop_back();
    open.insert(open.end(), children.rbegin(), children.rend());
  }
  return derivation;
}

/// Takes `alternative` if there is room for it, or else the shortest.
int within(std::size_t& room, int alternative, const Rules& rules) {
  const int rule = rules.alternatives()[alternative].rule;
  const std::size_t extra = rules.alternatives()[alternative].min_size - rules.shortest_of(rule).min_size;
  if (extra > room) return rules.rules()[rule].shortest;
  room -= extra;
  return alternative;
}

Derivation spliced(const Rules& rules, const Derivation& derivation, std::size_t node, std::span<const int> subtree) {
  const auto old = rules.subtree(derivation, node);
  Derivation result(derivation.data(), old.data());
  result.insert(result.end(), subtree.begin(), subtree.end());
  result.insert(result.end(), old.data() + old.size(), derivation.data() + derivation.size());
  return result;
}

/// The nodes of that rule.
std::vector<std::size_t> nodes_of(int rule, std::span<const int> derivation, const Rules& rules) {
  std::vector<std::size_t> nodes;
  for (std::size_t node = 0; node < derivation.size(); ++node) {
    if (rules.alternatives()[derivation[node]].rule == rule) nodes.push_back(node);
  }
  return nodes;
}

/// What could stand at the root of `tree` instead, and is smaller.
std::vector<Derivation> smaller_than(std::span<const int> tree, bool backwards, const Rules& rules) {
  constexpr std::size_t max_descendants = 8;
  const int rule = rules.alternatives()[tree.front()].rule;
  std::vector<Derivation> candidates;
  // Each other alternative, filled with the tree's own parts where it has any.
  for (const int alternative : rules.rules()[rule].alternatives) {
    Derivation candidate{alternative};
    for (const int child : rules.alternatives()[alternative].children) {
      const auto nodes = nodes_of(child, tree.subspan(1), rules);
      const auto part = nodes.empty() ? std::span<const int>() : rules.subtree(tree, nodes.front() + 1);
      const Derivation shortest = expand(rules, child, [&](int open) { return rules.rules()[open].shortest; });
      std::ranges::copy(part.empty() ? std::span(shortest) : part, std::back_inserter(candidate));
    }
    candidates.push_back(std::move(candidate));
  }
  candidates.push_back(expand(rules, rule, [&](int open) { return rules.rules()[open].shortest; }));
  // Steps that double get through a long list quickly.
  const auto nodes = nodes_of(rule, tree, rules);
  for (std::size_t i = 1; i < nodes.size(); i = i < max_descendants ? i + 1 : 2 * i) {
    const auto descendant = rules.subtree(tree, nodes[i]);
    candidates.emplace_back(descendant.begin(), descendant.end());
  }
  std::erase_if(candidates, [&](const Derivation& candidate) { return candidate.size() >= tree.size(); });
  if (backwards) std::ranges::reverse(candidates);
  std::ranges::stable_sort(candidates, {}, &Derivation::size);
  return candidates;
}

}  // namespace

Derivation derive(const Rules& rules, int rule, std::size_t size, Random& random) {
  return expand(rules, rule,
                [&](int open) { return within(size, random.pick(rules.rules()[open].alternatives), rules); });
}

Fuzzer::Fuzzer(const Rules& rules, std::uint64_t seed)
    : rules_(rules),
      random_(seed),
      way_in_(rules.rules().size(), -1),
      used_(rules.alternatives().size()),
      unused_(used_.size()) {
  for (std::deque<int> open{0}; !open.empty(); open.pop_front()) {
    for (const int alternative : rules.rules()[open.front()].alternatives) {
      for (const int child : rules.alternatives()[alternative].children) {
        if (child == 0 || way_in_[child] >= 0) continue;
        way_in_[child] = alternative;
        open.push_back(child);
      }
    }
  }
}

Derivation Fuzzer::next() {
  std::vector<int> way;
  int goal = static_cast<int>(std::find(used_.begin(), used_.end(), false) - used_.begin());
  for (; unused_ > 0 && goal >= 0; goal = way_in_[rules_.alternatives()[goal].rule]) way.push_back(goal);
  std::size_t room = min_room << random_.below(size_classes);
  return expand(rules_, 0, [&](int rule) {
    std::vector<int> fresh;
    std::ranges::copy_if(rules_.rules()[rule].alternatives, std::back_inserter(fresh),
                         [&](int alternative) { return !used_[alternative]; });
    const bool is_on_way = !way.empty() && rules_.alternatives()[way.back()].rule == rule;
    const int chosen =
        is_on_way ? way.back()
                  : within(room, random_.pick(fresh.empty() ? rules_.rules()[rule].alternatives : fresh), rules_);
    if (is_on_way) way.pop_back();
    unused_ -= used_[chosen] ? 0 : 1;
    used_[chosen] = true;
    return chosen;
  });
}

void enumerate(const Rules& rules, std::size_t count, const std::function<void(const Derivation&)>& use) {
  struct Partial {
    std::size_t min_size;
    Derivation nodes;
    std::vector<int> open;
    bool operator>(const Partial& other) const {
      return std::tie(min_size, nodes) > std::tie(other.min_size, other.nodes);
    }
  };
  std::priority_queue<Partial, std::vector<Partial>, std::greater<>> queue;
  queue.push({rules.shortest_of(0).min_size, {}, {0}});
  while (!queue.empty() && count > 0) {
    const Partial partial = queue.top();
    queue.pop();
    if (partial.open.empty()) {
      use(partial.nodes);
      --count;
      continue;
    }
    const int rule = partial.open.back();
    for (const int index : rules.rules()[rule].alternatives) {
      const Alternative& alternative = rules.alternatives()[index];
      Partial next = partial;
      next.min_size += alternative.min_size - rules.shortest_of(rule).min_size;
      next.nodes.push_back(index);
      next.open.pop_back();
      next.open.insert(next.open.end(), alternative.children.rbegin(), alternative.children.rend());
      queue.push(std::move(next));
    }
  }
}

Derivation vary_derivation(const Rules& rules, Derivation derivation, const Derivation& donor, Random& random) {
  do {
    const std::size_t node = random.below(derivation.size());
    const int rule = rules.alternatives()[derivation[node]].rule;
    const Derivation& lender = random.chance(chance_to_use_donor) ? donor : derivation;
    const auto nodes = nodes_of(rule, lender, rules);
    const Derivation fresh = derive(rules, rule, std::size_t{1} << random.below(size_classes), random);
    derivation =
        spliced(rules, derivation, node,
                nodes.empty() || random.chance(chance_to_derive_anew) ? std::span(fresh)
                                                                      : rules.subtree(lender, random.pick(nodes)));
  } while (random.chance(chance_to_splice_again));
  return derivation;
}

void reduce_derivation(const Rules& rules, Derivation derivation, bool backwards,
                       const std::function<std::optional<bool>(const Derivation&)>& accept) {
  for (std::size_t size = SIZE_MAX; std::exchange(size, derivation.size()) > derivation.size();) {
    for (std::size_t node = 0; node < derivation.size(); ++node) {
      for (const Derivation& smaller : smaller_than(rules.subtree(derivation, node), backwards, rules)) {
        Derivation candidate = spliced(rules, derivation, node, smaller);
        const std::optional<bool> is_taken = accept(candidate);
        if (!is_taken) return;
        if (!*is_taken) continue;
        derivation = std::move(candidate);
        --node;
        break;
      }
    }
  }
}

}  // namespace mbfl
