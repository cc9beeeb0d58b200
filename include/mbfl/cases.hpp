// Cases on disk, and how rankings are scored against their known faults.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "mbfl/result.hpp"

namespace mbfl {

/// The files of a case. Any but the program may be missing.
struct Case {
  std::string name;
  std::filesystem::path program;
  std::filesystem::path oracle;
  std::filesystem::path input;
  std::filesystem::path fault;
  std::filesystem::path grammar;
  std::filesystem::path inputs;
  std::string subject;  ///< The name, less any version.

  /// The case of NAME.js: NAME.oracle.js, NAME.input.json, NAME.fault.json, NAME.grammar.json and NAME.inputs.json
  /// beside it. A further version, NAME.2.js or NAME.oracle.js, takes from NAME what it does not have, but for its
  /// fault.
  static Case around(const std::filesystem::path& program);
};

/// The cases directly in `folder` that have a fault file, by name. Throws `Error` if there is none.
std::vector<Case> find_cases(const std::filesystem::path& folder);

/// The faulty lines that a fault file names. Throws `Error` if it names none.
std::vector<int> read_fault(const std::filesystem::path& path);

struct Grade {
  std::vector<int> fault;
  std::optional<int> rank;  ///< Of the first faulty line in the ranking, from 1.
  double points = 0;        ///< From 1 for the first place to 0 after the twentieth, or after 30 seconds.
};

/// `fault` has lines of the file `program`.
Grade grade(const Result& result, const std::filesystem::path& program, const std::vector<int>& fault);

}  // namespace mbfl
