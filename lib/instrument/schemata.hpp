// Source files with many mutants in place, of which the harness turns on one at a time.
#pragma once

#include "instrument/loaded_code.hpp"
#include "mutate/mutant.hpp"

namespace mbfl {

/// In bytes. Each mutant repeats the text of the block that it stands in for.
inline constexpr std::size_t max_block_host = 5000;

/// The node that chooses between the mutant and the original: as `host_of`, or else the block around the edits.
const Node* place_of(const Mutant& mutant);

/// Whether the mutant changes what its statement stores, as opposed to a function in that.
bool changes_a_store(const Mutant& mutant);

/// False only if the code has no loop.
bool may_loop(std::string_view code);

/// Roughly what the mutant adds to its file, in bytes.
std::size_t size_in_place(const Mutant& mutant);

struct Schemata {
  Rewrites files;             ///< All of the sources, counting their steps.
  std::vector<int> variants;  ///< By mutant, from 1.
};

/// Whether a call of it is over when it returns, and its body can run as another function's.
bool can_vary_calls(const Node& function);

/// Each of `mutants` must have a place. The `varied` functions pass each call, their index and a copy of their body to
/// `__mbfl.vary`.
Schemata place_mutants(const LoadedCode& loaded, std::span<const Mutant* const> mutants,
                       std::span<const Node* const> varied = {});

/// All of the sources, counting their steps, with this one edit made. Throws `Error` at a syntax error.
Rewrites apply_mutant(const Codebase& code, const Mutant& mutant);

/// The variant whose text holds that line of one of the files, or 0.
int variant_on_line(std::string_view text, int line);

}  // namespace mbfl
