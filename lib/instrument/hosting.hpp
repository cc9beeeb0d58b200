// Many mutants in one text: a node, their host, chooses among them at run time.
#pragma once

#include <span>

#include "mutate/mutant.hpp"

namespace mbfl {

/// The smallest operand, or else statement without names of its own, that holds all of the edits; null if none does.
const Node* host_of(const Mutant& mutant);

/// What the mutant makes of `host`. For an insertion, the new statement alone.
std::string variant_text(const Mutant& mutant, const Node& host);

/// An expression or a block that runs `texts[selector - first]`.
std::string choice_among(std::span<const std::string> texts, std::size_t first, std::string_view selector,
                         bool is_expression);

/// What keeps a parenthesis in the place of `host` from continuing the line before.
std::string_view guard_before(const Node& host);

}  // namespace mbfl
