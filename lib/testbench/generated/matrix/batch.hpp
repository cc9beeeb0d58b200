#pragma once

#include <span>
#include <variant>
#include <vector>

#include "engine/engine.hpp"
#include "mutate/mutant.hpp"

namespace mbfl {

/// Mutants that are compiled together. Variant `i` is `mutants[i]`.
struct Batch {
  std::vector<const Mutant*> mutants;
  /// A schema, whose variants can share runs, or else edits that choose at run time.
  std::variant<Edits, Schema> change;

  static Batch of_one(const Mutant& mutant) { return {{&mutant}, mutant.edits}; }
};

/// Puts each mutant in exactly one batch. They must outlive the batches. Without a session to admit them, none is a
/// schema.
std::vector<Batch> make_batches(std::span<const Mutant* const> mutants, const Session* session);
std::vector<Batch> make_batches(const std::vector<Mutant>& mutants, const Session* session);

}  // namespace mbfl
