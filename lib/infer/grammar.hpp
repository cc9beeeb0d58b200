#pragma once

#include "infer/terms.hpp"

namespace mbfl::inference {

/// The assertions without `and`, `or` or `implies` that the terms' grammar derives, smallest first and up to a few
/// thousand. Of those that only order their operands differently, the first stays. They have no sites.
std::vector<Assertion> derive_facts(const Terms& terms);

/// Calls `use` with the indices of a fact and of one or two guards that might imply it, fewest guards first.
void derive_implications(std::size_t guards, std::size_t facts,
                         const std::function<void(std::size_t fact, std::span<const std::size_t> guards)>& use);

}  // namespace mbfl::inference
