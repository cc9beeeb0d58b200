// Making derivations: at random, so as to use every alternative, smallest first, or out of others.
#pragma once

#include <functional>
#include <optional>

#include "base/random.hpp"
#include "testbench/generated/inputs/grammar/rules.hpp"

namespace mbfl {

/// It always ends: once about `size` nodes are promised, each open rule takes its shortest way.
Derivation derive(const Rules& rules, int rule, std::size_t size, Random& random);

/// Derivations of `<start>`. Each uses an alternative that none before it has, while there is one.
class Fuzzer {
 public:
  /// The rules must outlive it.
  Fuzzer(const Rules& rules, std::uint64_t seed);

  Derivation next();
  [[nodiscard]] bool has_used_all() const { return unused_ == 0; }

 private:
  const Rules& rules_;
  Random random_;
  /// For each rule, an alternative that uses it, on a shortest way from `<start>`.
  std::vector<int> way_in_;
  std::vector<bool> used_;
  std::size_t unused_;
};

/// Calls `use` with the derivations of `<start>`, smallest first, until there are no more or it has had `count`.
void enumerate(const Rules& rules, std::size_t count, const std::function<void(const Derivation&)>& use);

/// `derivation` with a few subtrees derived anew, or taken from itself or from `donor`.
Derivation vary_derivation(const Rules& rules, Derivation derivation, const Derivation& donor, Random& random);

/// Replaces subtrees by smaller ones of the same rule, from the root down, for as long as `accept` takes one. It
/// ends at once when `accept` gives nothing.
void reduce_derivation(const Rules& rules, Derivation derivation, bool backwards,
                       const std::function<std::optional<bool>(const Derivation&)>& accept);

}  // namespace mbfl
