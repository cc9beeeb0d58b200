#pragma once

#include <cstdint>
#include <iterator>

#include "base/hash.hpp"

namespace mbfl {

/// Seeded choices that are the same everywhere, which the standard distributions are not. Draw at most once among the
/// arguments of a call or the operands of an operator, since compilers evaluate those in different orders.
class Random {
 public:
  explicit Random(std::uint64_t seed) : seed_(seed) {}

  std::size_t below(std::size_t bound) { return mix(seed_, drawn_++) % bound; }
  int between(int least, int most) { return least + static_cast<int>(below(most - least + 1)); }
  bool chance(double probability) { return static_cast<double>(below(1 << 20)) < probability * (1 << 20); }

  /// `items` must not be empty.
  template <typename Items>
  decltype(auto) pick(Items&& items) {
    return *(std::begin(items) + static_cast<std::ptrdiff_t>(below(std::size(items))));
  }

 private:
  std::uint64_t seed_;
  std::uint64_t drawn_ = 0;
};

}  // namespace mbfl
