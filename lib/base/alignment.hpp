// Pairing the items of two sequences, in order.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "base/tokens.hpp"

namespace mbfl {

/// A stretch of each sequence: from `first` up to `last` in the one, and likewise in the other.
struct Stretch {
  std::size_t first = 0;
  std::size_t last = 0;
  std::size_t other_first = 0;
  std::size_t other_last = 0;

  [[nodiscard]] std::size_t size() const { return last - first; }
  [[nodiscard]] std::size_t other_size() const { return other_last - other_first; }
  bool operator==(const Stretch&) const = default;
};

/// An index into each sequence.
using IndexPair = std::pair<std::size_t, std::size_t>;

/// The pairs of the greatest total weight, in order. None has weight 0. It asks for the weight of every pair.
std::vector<IndexPair> heaviest_pairs(Stretch whole, const std::function<double(std::size_t, std::size_t)>& weight_of);

/// What lies between the pairs, unless that is nothing on both sides.
std::vector<Stretch> stretches_between(Stretch whole, const std::vector<IndexPair>& pairs);

/// Where two sequences of hashes differ. In very long ones, a stretch may hold some equal items too.
std::vector<Stretch> differing_stretches(const std::vector<std::uint64_t>& one,
                                         const std::vector<std::uint64_t>& other);
std::vector<Stretch> differing_stretches(const Pieces& one, const Pieces& other);

}  // namespace mbfl
