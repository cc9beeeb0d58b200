#include "base/alignment.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/hash.hpp"

namespace mbfl {
namespace {

using Hashes = std::vector<std::uint64_t>;

/// The table for more would take over a few milliseconds.
constexpr std::size_t max_weighed_pairs = 250'000;

/// The items that each side has just once, as far as they come in the same order.
std::vector<IndexPair> unique_pairs(const Hashes& one, const Hashes& other, Stretch part) {
  std::unordered_map<std::uint64_t, IndexPair> counts;
  std::unordered_map<std::uint64_t, std::size_t> other_places;
  for (std::size_t i = part.first; i < part.last; ++i) ++counts[one[i]].first;
  for (std::size_t k = part.other_first; k < part.other_last; ++k) {
    ++counts[other[k]].second;
    other_places[other[k]] = k;
  }
  std::vector<IndexPair> pairs;
  for (std::size_t i = part.first; i < part.last; ++i) {
    if (counts[one[i]] != IndexPair(1, 1)) continue;
    // Either of two pairs that cross may be the one that has moved, so both go.
    if (!pairs.empty() && pairs.back().second > other_places[one[i]]) {
      pairs.pop_back();
    } else {
      pairs.emplace_back(i, other_places[one[i]]);
    }
  }
  return pairs;
}

void add_differing(const Hashes& one, const Hashes& other, Stretch part, bool may_split, std::vector<Stretch>& found) {
  const auto has_both = [&] { return part.size() > 0 && part.other_size() > 0; };
  for (; has_both() && one[part.first] == other[part.other_first]; ++part.first) ++part.other_first;
  for (; has_both() && one[part.last - 1] == other[part.other_last - 1]; --part.last) --part.other_last;
  const bool is_small = part.size() * part.other_size() <= max_weighed_pairs;
  const auto is_equal = [&](std::size_t i, std::size_t k) { return one[i] == other[k] ? 1.0 : 0.0; };
  const std::vector<IndexPair> pairs = is_small    ? heaviest_pairs(part, is_equal)
                                       : may_split ? unique_pairs(one, other, part)
                                                   : std::vector<IndexPair>();
  for (const Stretch& rest : stretches_between(part, pairs)) {
    if (is_small || pairs.empty()) {
      found.push_back(rest);
    } else {
      add_differing(one, other, rest, false, found);
    }
  }
}

}  // namespace

std::vector<IndexPair> heaviest_pairs(Stretch whole, const std::function<double(std::size_t, std::size_t)>& weight_of) {
  const std::size_t width = whole.other_size() + 1;
  std::vector<double> table((whole.size() + 1) * width);
  // The most that the items from these on can weigh.
  const auto best = [&](std::size_t i, std::size_t k) -> double& {
    return table[(i - whole.first) * width + k - whole.other_first];
  };
  for (std::size_t i = whole.last; i-- > whole.first;) {
    for (std::size_t k = whole.other_last; k-- > whole.other_first;)
      best(i, k) = std::max({best(i + 1, k), best(i, k + 1), best(i + 1, k + 1) + weight_of(i, k)});
  }
  std::vector<IndexPair> pairs;
  for (std::size_t i = whole.first, k = whole.other_first; i < whole.last && k < whole.other_last;) {
    if (best(i, k) == best(i + 1, k)) {
      ++i;
    } else if (best(i, k) == best(i, k + 1)) {
      ++k;
    } else {
      pairs.emplace_back(i++, k++);
    }
  }
  return pairs;
}

std::vector<Stretch> stretches_between(Stretch whole, const std::vector<IndexPair>& pairs) {
  std::vector<Stretch> stretches;
  for (const auto& [i, k] : pairs) {
    stretches.push_back({whole.first, i, whole.other_first, k});
    whole.first = i + 1;
    whole.other_first = k + 1;
  }
  stretches.push_back(whole);
  std::erase_if(stretches, [](const Stretch& stretch) { return stretch.size() + stretch.other_size() == 0; });
  return stretches;
}

std::vector<Stretch> differing_stretches(const Hashes& one, const Hashes& other) {
  std::vector<Stretch> found;
  add_differing(one, other, {0, one.size(), 0, other.size()}, true, found);
  return found;
}

std::vector<Stretch> differing_stretches(const Pieces& one, const Pieces& other) {
  const auto hashes_of = [](const Pieces& pieces) {
    Hashes hashes;
    std::ranges::transform(pieces, std::back_inserter(hashes), hash_text);
    return hashes;
  };
  return differing_stretches(hashes_of(one), hashes_of(other));
}

}  // namespace mbfl
