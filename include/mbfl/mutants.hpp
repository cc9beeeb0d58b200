#pragma once

#include <string>
#include <vector>

#include "mbfl/input.hpp"
#include "mbfl/options.hpp"
#include "mbfl/program.hpp"
#include "mbfl/result.hpp"

namespace mbfl {

struct MutantInfo {
  std::string id;  ///< Stays the same while the mutant's statement and the names of its function and file do.
  std::string operator_id;
  std::string description;
};

struct LocationInfo {
  std::string file;
  int line = 0;
  std::string source;
  std::vector<MutantInfo> mutants;
};

struct MutantOptions {
  /// Also the operators that only the combined technique uses.
  bool wide = false;
  /// If given, it is run to learn the types that replacements must fit.
  std::optional<Input> example{};
};

// Both throw `Error` at the time limit, and `Cancelled` if they are stopped.

/// Every location, in source order, with its mutants.
std::vector<LocationInfo> list_mutants(const Program& program, const MutantOptions& wanted = {},
                                       const Options& options = {});

/// The change that the mutant with that id makes. Throws `Error` if there is none.
Fix show_mutant(const Program& program, const std::string& id, const MutantOptions& wanted = {},
                const Options& options = {});

}  // namespace mbfl
